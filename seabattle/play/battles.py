"""Firing, and the ways of leaving a battle."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from seabattle.engine import Square, ahead
from seabattle.language import phrase
from seabattle.model import Ending, Member, Notice, Phase, Place, PlayerAction
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play import lobby, matches
from seabattle.play.mode import find_mode
from seabattle.runtime.context import Context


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
    mode = find_mode(match.mode)
    mode.check_in_time(match, context.now())
    if mode.fires_ahead(match):
        ahead.require_afloat(match.game, match.ahead, side)
    else:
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


async def fire_salvo(
    context: Context, match: Match, side: int, squares: Sequence[Square], by: Member | None = None
) -> Match:
    """Take the shots that are due, and any reply that the mode makes. All are stored at once.

    `by` is the member who fired, which only a crew's game cannot tell from the side.
    """
    mode = find_mode(match.mode)
    await mode.check_shot(context, match, by, squares)
    require_turn(context, match, side)
    if mode.fires_ahead(match):
        if len(squares) != 1:
            raise NotNow(phrase("This game is played one shot at a time."))
        game, waiting = ahead.fire(match.game, match.ahead, side, squares[0])
        after = replace(match, game=game, ahead=waiting)
        if side != match.side_to_fire:
            return await _store_ahead(context, match, after, side)
    else:
        after = match.changed(game=match.game.fire_salvo(side, squares), picks=())
    if (game := await mode.reply(context, after)) is not after.game:
        after = after.changed(game=game)
    if game.winner is not None:
        after = matches.ended(after, Ending.SUNK, game.winner, context.now(), by=side)
    else:
        event = Notice.TURN if after.side_to_fire != side else None
        after = matches.next_step(after, event, context.now(), by=side)
    with context.turn_workers.reserved():  # The picture comes next, so other work waits.
        async with matches.committing(context, match, after) as (connection, saved):
            await mode.record_shot(context, connection, match, saved, by)
    return saved


async def _store_ahead(context: Context, before: Match, after: Match, side: int) -> Match:
    """Store a shot fired ahead. It changes nothing that anyone else can see, not even a clock."""
    has_finished = not ahead.target(after.game, after.ahead, side).afloat
    call_at = context.now() + (timedelta() if has_finished else matches.PAUSE_BEFORE_CALL)
    return await matches.commit(context, before, replace(after, call_at=call_at), visible=False)


async def resign(context: Context, match: Match, side: int) -> Match:
    """Give up. It is a loss only if the player knows of a shot, as they were told beforehand."""
    require_resignable(match)
    is_unaware = side == match.side_to_fire and not match.shots_fired
    known = replace(match, ahead=()) if is_unaware else match
    after = matches.ended(known, Ending.RESIGNED, 1 - side, context.now(), by=side)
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


async def move(
    context: Context,
    match: Match,
    to: Place,
    news: Notice = Notice.MOVED,
    *,
    by: Member | None = None,
) -> Match:
    """Move a game to another channel. The turn's timer restarts, since nobody is there yet."""
    async with context.database.write(match.players) as connection:
        matches.require_unfinished(match)
        after = match.brought_to(to, by) if by else replace(match, place=to)
        after = replace(after, message_id=None, ping_id=None)
        after = matches.next_step(after, news, context.now())
        await matches.remember_players(connection, after)
        return await matches.commit_in(context, connection, match, after)
