"""Placing a fleet. A draft is stored as it is, clashes and all."""

from dataclasses import replace

from seabattle.engine import Fleet, Ship, check_fleet, random_fleet
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.sessions.refusals import NotNow
from seabattle.storage.match import Match, Phase


def is_placing(match: Match, side: int) -> bool:
    return match.phase is Phase.SETUP and not match.seats[side].ready


async def redraft(context: Context, match: Match, side: int, fleet: Fleet) -> Match:
    require_placing(match, side)
    seat = match.seats[side]
    fleets = (fleet, match.game.fleets[1]) if side == 0 else (match.game.fleets[0], fleet)
    after = replace(match, game=replace(match.game, fleets=fleets))
    after = after.with_seat(side, replace(seat, draft=seat.draft + 1))
    return await matches.commit(context, match, after, visible=False)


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


def require_placing(match: Match, side: int) -> None:
    matches.require_unfinished(match)
    if not is_placing(match, side):
        raise NotNow("Your fleet is fixed now. `/seabattle fleet` shows it.")
