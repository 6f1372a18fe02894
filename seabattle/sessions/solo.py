"""Starting the games that need one member: against the computer, and pass and play."""

import hashlib
from dataclasses import replace

from seabattle.engine import Level, Rules, format_fleet
from seabattle.sessions import lobby, matches
from seabattle.sessions.context import Context
from seabattle.sessions.model import Member
from seabattle.storage import games
from seabattle.storage.match import Match, Mode, Phase, Place, Seat

COMPUTER = 1
"""The computer's side. The member is side 0 and fires first."""


async def play_computer(
    context: Context, member: Member, place: Place, rules: Rules, level: Level
) -> Match:
    """A new game, or the member's draft here if it has the same settings."""
    seats = (Seat(member.id, member.name), Seat(ready=True))
    new = replace(matches.dealt(context, Mode.COMPUTER, place, rules, seats), level=level)
    async with context.database.write([member.id]) as connection:
        here = lobby.game_here(await games.open_of(connection, member.id), place)
        if here and here.phase == Phase.SETUP:
            draft = await lobby.readable(context, connection, here.id)
            if draft and (draft.rules, draft.level) == (rules, level):
                return draft
        await lobby.make_room(context, connection, member.id, place)
        return await matches.add(context, connection, matches.opened(new, context.now()))


async def pass_and_play(context: Context, member: Member, place: Place, rules: Rules) -> Match:
    """A game for two on one device, or the member's unfinished one in this channel.

    One with other rules and no shots yet gives way.
    """
    seats = (Seat(member.id, "Player 1"), Seat(member.id, "Player 2"))
    new = matches.dealt(context, Mode.PASS_AND_PLAY, place, rules, seats)
    async with context.database.write([member.id]) as connection:
        listings = await games.open_of(connection, member.id)
        here = lobby.shared_game_here(listings, place)
        if here and (running := await lobby.readable(context, connection, here.id)):
            if running.turn or running.rules == rules:
                return running
            await matches.withdraw(context, connection, running)
        lobby.check_open_limit(listings)
        return await matches.add(context, connection, matches.opened(new, context.now()))


def fair_play_proof(match: Match) -> str:
    """The computer's fleet and a salt. Secret until the game is over."""
    return f"{format_fleet(match.game.fleets[COMPUTER])} {match.salt}"


def fair_play_hash(match: Match) -> str:
    return hashlib.sha256(fair_play_proof(match).encode()).hexdigest()
