"""Placing a fleet. A draft is stored as it is, clashes and all."""

from dataclasses import replace

from seabattle.engine import Fleet, Ship, check_fleet, check_ships, clashes, random_fleet
from seabattle.language import phrase
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play import matches
from seabattle.runtime.context import Context


async def redraft(context: Context, match: Match, side: int, fleet: Fleet) -> Match:
    require_placing(match, side)
    check_ships(match.rules, fleet)
    return await matches.commit(context, match, match.with_draft(side, fleet), visible=False)


async def shuffle(context: Context, match: Match, side: int) -> Match:
    return await redraft(context, match, side, random_fleet(match.rules, context.rng))


async def place(context: Context, match: Match, side: int, index: int, ship: Ship) -> Match:
    fleet = match.game.fleets[side]
    return await redraft(context, match, side, (*fleet[:index], ship, *fleet[index + 1 :]))


async def confirm(context: Context, match: Match, side: int) -> Match:
    """Fix a side's fleet. The battle starts once both are fixed."""
    require_placing(match, side)
    check_fleet(match.rules, match.game.fleets[side])
    after = match.with_seat(side, replace(match.seats[side], ready=True))
    if not after.awaited:
        after = matches.in_battle(after, context.now())
    return await matches.commit(context, match, after)


def start_with_fleets_as_placed(context: Context, match: Match) -> Match:
    """A copy in battle, with no more placing. A fleet whose ships clash is dealt afresh."""
    for side in match.awaited:
        if clashes(match.rules, match.game.fleets[side]):
            match = match.with_draft(side, random_fleet(match.rules, context.rng))
        match = match.with_seat(side, replace(match.seats[side], ready=True))
    return matches.in_battle(match, context.now())


def require_placing(match: Match, side: int) -> None:
    matches.require_unfinished(match)
    if not match.is_placing(side):
        raise NotNow(phrase("Your fleet is fixed now."), next_step=NextStep.FLEET)
