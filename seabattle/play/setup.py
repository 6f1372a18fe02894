"""Placing a fleet. A draft is stored as it is, clashes and all."""

from dataclasses import replace

from seabattle.engine import Fleet, Ship, check_fleet, check_ships, clashes
from seabattle.language import phrase
from seabattle.model import Phase
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play import matches
from seabattle.play.mode import find_mode
from seabattle.runtime.context import Context


async def redraft(context: Context, match: Match, side: int, fleet: Fleet) -> Match:
    require_placing(match, side)
    check_ships(match.rules, fleet)
    return await matches.commit(context, match, match.with_draft(side, fleet), visible=False)


async def shuffle(context: Context, match: Match, side: int) -> Match:
    return await redraft(context, match, side, matches.deal_fleet(context, match.rules))


async def place(context: Context, match: Match, side: int, index: int, ship: Ship) -> Match:
    fleet = match.game.fleets[side]
    return await redraft(context, match, side, (*fleet[:index], ship, *fleet[index + 1 :]))


async def confirm(context: Context, match: Match, side: int) -> Match:
    """Fix a side's fleet. The battle starts once both are fixed."""
    require_placing(match, side)
    check_fleet(match.rules, match.game.fleets[side])
    after = match.with_seat(side, replace(match.seats[side], ready=True))
    if match.phase is Phase.OFFERED:
        stored = await find_mode(match.mode).take_early_fleet(context, match, after)
        return stored or await matches.commit(context, match, after)
    if not after.awaited:
        after = matches.in_battle(after, context.now(), by=side)
    return await matches.commit(context, match, after)


def start_with_fleets_as_placed(context: Context, match: Match) -> Match:
    """A copy in battle, with no more placing."""
    for side in match.awaited:
        match = with_fleet_as_placed(context, match, side)
    return matches.in_battle(match, context.now())


def with_fleet_as_placed(context: Context, match: Match, side: int) -> Match:
    """A copy in which a side is ready. If its ships clash, its fleet is dealt afresh."""
    if clashes(match.rules, match.game.fleets[side]):
        match = match.with_draft(side, matches.deal_fleet(context, match.rules))
    return match.with_seat(side, replace(match.seats[side], ready=True))


def require_placing(match: Match, side: int) -> None:
    matches.require_unfinished(match)
    if not match.is_placing(side):
        raise NotNow(phrase("Your fleet is fixed now."), next_step=NextStep.FLEET)
