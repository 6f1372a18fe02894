"""Firing, and the ways of leaving a battle."""

from collections.abc import Sequence
from dataclasses import replace

from seabattle.engine import Square
from seabattle.language import phrase
from seabattle.model import Ending, Notice, Phase, Place, PlayerAction
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.modes import find_mode
from seabattle.sessions import lobby, matches, nemesis
from seabattle.sessions.context import Context


def require_action(match: Match, action: PlayerAction) -> None:
    mode = find_mode(match.mode)
    if action not in mode.actions:
        raise NotNow(mode.refusals.get(action, phrase("That can't be done in this kind of game.")))


def require_turn(context: Context, match: Match, side: int) -> None:
    matches.require_unfinished(match)
    require_action(match, PlayerAction.FIRE)
    if match.phase is not Phase.BATTLE:
        raise NotNow(
            phrase("The battle starts once the fleets are placed."), next_step=NextStep.FLEET
        )
    find_mode(match.mode).check_in_time(match, context.now())
    match.game.require_turn(side)


def require_resignable(match: Match) -> None:
    matches.require_unfinished(match)
    require_action(match, PlayerAction.RESIGN)


async def pick(context: Context, match: Match, side: int, squares: Sequence[Square]) -> Match:
    """Store the squares chosen so far for a salvo, in place of the last choice."""
    require_turn(context, match, side)
    if not match.rules.salvo:
        raise NotNow(phrase("This game is played one shot at a time."))
    match.game.check_picks(squares)
    is_on_board = not find_mode(match.mode).has_opponent
    picked = replace(match, picks=tuple(squares))
    return await matches.commit(context, match, picked, visible=is_on_board)


async def fire(context: Context, match: Match, side: int, at: Square) -> Match:
    return await fire_salvo(context, match, side, [at])


async def fire_salvo(context: Context, match: Match, side: int, squares: Sequence[Square]) -> Match:
    """Take the shots that are due, and any reply that the mode makes. All are stored at once."""
    after = await after_salvo(context, match, side, squares)
    with context.turn_workers.needed():  # The picture comes next, so other work waits.
        return await matches.commit(context, match, after)


async def after_salvo(
    context: Context, match: Match, side: int, squares: Sequence[Square]
) -> Match:
    """What a match would be after these shots and any reply. Nothing is stored."""
    require_turn(context, match, side)
    mode = find_mode(match.mode)
    after = replace(match, game=match.game.fire_salvo(side, squares), picks=())
    if mode.must_reply(after):
        memory = await nemesis.memory_for(context, after)
        after = replace(after, game=await context.turn_workers.run(mode.reply, after, memory))
    if after.game.winner is not None:
        return matches.ended(after, Ending.SUNK, after.game.winner, context.now())
    event = Notice.TURN if after.side_to_fire != side else None
    return matches.next_step(after, event, context.now())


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


async def move(context: Context, match: Match, to: Place, news: Notice = Notice.MOVED) -> Match:
    """Move a game to another channel. The turn's timer restarts, since nobody is there yet."""
    async with context.database.write(match.players) as connection:
        matches.require_unfinished(match)
        after = replace(match, place=to, message_id=None, ping_id=None)
        after = matches.next_step(after, news, context.now())
        await matches.remember_players(connection, after)
        return await matches.commit_in(context, connection, match, after)
