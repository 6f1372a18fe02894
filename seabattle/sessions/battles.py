"""Firing, and the ways of leaving a battle."""

from dataclasses import replace
from random import Random

from seabattle.ai import choose_shot
from seabattle.engine import Game, Level, Square
from seabattle.sessions import lobby, matches, timers
from seabattle.sessions.context import Context
from seabattle.sessions.refusals import NotNow
from seabattle.sessions.solo import COMPUTER
from seabattle.storage import games
from seabattle.storage.games import Listing
from seabattle.storage.match import Ending, Match, Mode, Phase, Place


def require_turn(context: Context, match: Match, side: int) -> None:
    matches.require_unfinished(match)
    if match.phase is not Phase.BATTLE:
        raise NotNow(
            "The battle starts once the fleets are placed. `/seabattle fleet` shows yours."
        )
    if match.mode is Mode.DAILY and context.now() >= match.timer.deadline:
        raise NotNow("Time is up for that day's fleet. `/seabattle daily` opens today's.")
    match.game.require_turn(side)


def require_resignable(match: Match) -> None:
    matches.require_unfinished(match)
    if match.mode is Mode.DAILY:
        raise NotNow("You have no game to resign here. The daily can just be left, or resumed.")


async def fire(context: Context, match: Match, side: int, at: Square) -> Match:
    """Take a shot and, against the computer, its reply. Both are stored before returning."""
    require_turn(context, match, side)
    game = match.game.fire(side, at)
    if match.level and game.winner is None and game.turn == COMPUTER:
        game = await context.quick.run(_reply, game, match.level, match.seed)
    after, now = replace(match, game=game), context.now()
    if game.winner is not None:
        after = matches.ended(after, Ending.SUNK, game.winner, now)
    else:
        notice = matches.turn_notice(match) if game.turn != side else None
        after = timers.restarted(replace(after, notice=notice), now)
    return await matches.commit(context, match, after)


async def resign(context: Context, match: Match, side: int) -> Match:
    require_resignable(match)
    after = matches.ended(match, Ending.RESIGNED, 1 - side, context.now())
    return await matches.commit(context, match, after)


async def void(context: Context, match_id: int) -> Match | None:
    """End a game with no result. Returns None for one that cannot be read, which ends too."""
    async with context.database.write() as connection:
        match = await lobby.readable(context, connection, match_id)
        if match is None:
            return None
        matches.require_unfinished(match)
        after = matches.ended(match, Ending.VOIDED, None, context.now())
        return await matches.commit_in(context, connection, match, after)


async def open_in_server(context: Context, guild_id: int) -> list[Listing]:
    async with context.database.read() as connection:
        return await games.open_in_server(connection, guild_id)


async def move(context: Context, match: Match, to: Place) -> Match:
    """Carry on in another channel, when the game's own can no longer be played in."""
    async with context.database.write(match.players) as connection:
        matches.require_unfinished(match)
        for user_id in match.players:
            if lobby.game_here(await games.open_of(connection, user_id), to):
                raise NotNow("Your opponent has a game in this channel. Try another channel.")
        notice = matches.turn_notice(match)
        after = replace(match, place=to, message_id=None, ping_id=None, notice=notice)
        await matches.remember_players(connection, after)
        return await matches.commit_in(context, connection, match, after)


def _reply(game: Game, level: Level, seed: str) -> Game:
    """The computer's turn. It is handed its chart and a seed, and so never sees a fleet."""
    while game.winner is None and game.turn == COMPUTER:
        chart = game.target_of(COMPUTER)
        rng = Random(f"{seed}:{len(chart.shots)}")
        game = game.fire(COMPUTER, choose_shot(level, chart, rng))
    return game
