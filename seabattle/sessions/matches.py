"""Reading and changing a stored game. Every use case goes through here."""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.engine import Fleet, Game, GameOver, Rules, random_fleet
from seabattle.sessions import results, timers
from seabattle.sessions.context import Context
from seabattle.sessions.refusals import NoGame, NotYours, Outdated
from seabattle.storage import games, players
from seabattle.storage.database import Connection
from seabattle.storage.match import Ending, Match, Mode, Notice, Pace, Phase, Place, Seat

log = logging.getLogger(__name__)

REDRAW_AFTER = timedelta(seconds=5)
"""If a board is not known to show a change by then, it is redrawn in the background."""


async def load(context: Context, match_id: int) -> Match:
    async with context.database.read() as connection:
        return await load_in(context, connection, match_id)


async def load_in(context: Context, connection: Connection, match_id: int) -> Match:
    match = await games.load(connection, match_id)
    if match is None:
        raise NoGame("That game is no longer stored. Start another with `/seabattle new`.")
    return timers.with_downtime_given_back(match, context.uptime.outages_for(match.place.guild_id))


def side_of(match: Match, user_id: int) -> int:
    """The member's side. In pass and play, that of whoever is to act."""
    if user_id not in match.players:
        raise NotYours("This is someone else's game. Start your own with `/seabattle new`.")
    if match.mode is Mode.PASS_AND_PLAY:
        return match.awaited[0] if match.awaited else match.winner or 0
    return 0 if match.seats[0].user_id == user_id else 1


def require_unfinished(match: Match) -> None:
    if match.is_over:
        again = {Mode.DAILY: "daily", Mode.DUEL: "challenge"}.get(match.mode, "new")
        raise GameOver(f"This game is over. Start another with `/seabattle {again}`.")


def dealt(
    context: Context,
    mode: Mode,
    place: Place,
    rules: Rules,
    seats: tuple[Seat, Seat],
    fleets: tuple[Fleet, Fleet] | None = None,
) -> Match:
    """A new match, not yet stored, with random fleets unless some are given."""
    now = context.now()
    fleets = fleets or (random_fleet(rules, context.rng), random_fleet(rules, context.rng))
    return Match(
        mode=mode,
        phase=Phase.SETUP,
        place=place,
        seats=seats,
        game=Game.start(rules, fleets),
        timer=timers.fresh(Phase.SETUP, None, now),
        created_at=now,
        seed=context.token(),
        salt=context.token(),
    )


def opened(match: Match, now: datetime) -> Match:
    """A match whose players are settled, in setup or, if its rules have none, in battle."""
    if not match.rules.has_setup:
        return in_battle(match, now)
    return timers.restarted(replace(match, phase=Phase.SETUP, notice=turn_notice(match)), now)


def in_battle(match: Match, now: datetime) -> Match:
    begun = replace(match, phase=Phase.BATTLE, started_at=now, notice=turn_notice(match))
    return timers.restarted(begun, now)


def turn_notice(match: Match) -> Notice | None:
    """Edits notify nobody, so a slow duel tells its players with a new message."""
    return Notice.TURN if match.pace is Pace.DAILY else None


def ended(match: Match, ending: Ending, winner: int | None, now: datetime) -> Match:
    """The one way a game ends. Leaving before the first shot makes no winner."""
    announced = match.mode is Mode.DUEL and (
        ending is Ending.TIMEOUT or (match.pace is Pace.DAILY and match.phase is Phase.BATTLE)
    )
    return replace(
        match,
        phase=Phase.OVER,
        ending=ending,
        winner=winner if match.turn else None,
        ended_at=now,
        timer=replace(match.timer, wake_at=None),
        notice=Notice.RESULT if announced else None,
    )


async def add(context: Context, connection: Connection, match: Match) -> Match:
    match_id = await games.add(connection, _awaiting_display(match, context.now()))
    if match.mode is not Mode.PASS_AND_PLAY:
        await remember_players(connection, match)
    log.info("game %d: new, %s, %s", match_id, match.mode, match.rules.rule_set)
    return await load_in(context, connection, match_id)


async def remember_players(connection: Connection, match: Match) -> None:
    """Keep the names of the members who have joined in. Being challenged is not joining."""
    for seat in match.seats[:1] if match.phase is Phase.OFFERED else match.seats:
        if seat.user_id:
            await players.remember(connection, match.place.guild_id, seat.user_id, seat.name)


async def commit(context: Context, before: Match, after: Match, *, visible: bool = True) -> Match:
    """Store a change, with any result and its effects on stats, in one transaction.

    A change that is not `visible` alters nothing on the public board.
    """
    async with context.database.write(after.players if after.is_over else ()) as connection:
        return await commit_in(context, connection, before, after, visible=visible)


async def commit_in(
    context: Context, connection: Connection, before: Match, after: Match, *, visible: bool = True
) -> Match:
    if after.is_over and not before.is_over:
        after = await results.settle(connection, after)
    if visible:
        after = _awaiting_display(after, context.now())
    saved = await games.save(connection, before, after)
    if saved is None:
        raise Outdated
    if after.is_over and not before.is_over:
        log.info("game %d: over, %s, after %d shots", after.id, after.ending, after.turn)
    return saved


async def withdraw(context: Context, connection: Connection, draft: Match) -> None:
    await commit_in(context, connection, draft, ended(draft, Ending.WITHDRAWN, None, context.now()))


def _awaiting_display(match: Match, now: datetime) -> Match:
    if not match.has_public_board:
        return match
    # The time also tells one request from the next, so no two may share it.
    after_the_last = (match.redraw_at or now) + timedelta(milliseconds=1)
    return replace(match, redraw_at=max(now + REDRAW_AFTER, after_the_last))
