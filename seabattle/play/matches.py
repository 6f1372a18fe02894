"""Loading, saving and viewing a match, and taking it from one phase to the next."""

import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import fields, replace
from datetime import datetime, timedelta

from seabattle.ai import fair_fleet
from seabattle.db.database import Connection
from seabattle.engine import Fleet, Game, Level, Rules, random_fleet
from seabattle.language import current_language, phrase
from seabattle.members import access, names
from seabattle.model import (
    CareerGain,
    Ending,
    MatchView,
    Member,
    Notice,
    Phase,
    Place,
    Seat,
    timers,
)
from seabattle.model.match import Match
from seabattle.model.refusals import MatchOver, NextStep, NoGame, Outdated, SomeoneElses
from seabattle.play import current_games, games
from seabattle.play.mode import find_mode
from seabattle.runtime.context import Context
from seabattle.runtime.hooks import Hook

# Only fields that `MatchView` declares are copied, so a new secret in `Match` stays out.
_COPIED = {one.name for one in fields(MatchView)} & {one.name for one in fields(Match)}
_COPIED -= {"place", "language", "seats"}

log = logging.getLogger(__name__)

REDRAW_AFTER = timedelta(seconds=5)
"""If a board is not known to show a change by then, it is redrawn in the background."""
PAUSE_BEFORE_CALL = timedelta(minutes=3)
"""A player who can fire ahead is taken to have stopped after this long without a move."""

GAME_ABOUT_TO_BE_WON = Hook[[Context, Match], None]()
"""A chance to do slow work before the transaction that stores a result. Not all results give it."""
GAME_WON = Hook[[Connection, Match], Mapping[int, CareerGain]]()
"""A result is being stored. It asks what each side's career gains by it."""


async def load(context: Context, match_id: int) -> Match:
    return with_outages_applied(context, await games.fetch(context.database, match_id))


async def load_in(context: Context, connection: Connection, match_id: int) -> Match:
    return with_outages_applied(context, await games.load(connection, match_id))


def with_outages_applied(context: Context, match: Match | None) -> Match:
    """A loaded match, with its deadline put off for any outages. Raises `NoGame` for None."""
    if match is None:
        raise NoGame(phrase("That game is no longer stored."), next_step=NextStep.NEW_GAME)
    outages = context.uptime.outages_for(match.place_of(match.side_to_fire).guild_id, context.now())
    if board := context.touch_board:
        of_page = (one for side in match.awaited for one in board.outages_for(match.seats[side]))
        outages = sorted({*outages, *of_page})
    if not outages or match.is_over or find_mode(match.mode).has_fixed_deadline:
        return match
    return replace(match, timer=match.timer.resumed_after(outages))


def side_of(match: Match, user_id: int) -> int:
    if user_id not in match.players:
        raise SomeoneElses
    return find_mode(match.mode).side_of(match, user_id)


def require_unfinished(match: Match) -> None:
    if match.is_over:
        raise MatchOver(phrase("This game is over."), next_step=find_mode(match.mode).play_again)


def deal_fleet(context: Context, rules: Rules) -> Fleet:
    """Deal a fleet for a game or an event. In Sonar it is always one that needs no guess."""
    return (
        fair_fleet(context.rng, Level.MEDIUM)
        if rules.shows_counts
        else random_fleet(rules, context.rng)
    )


def dealt(
    context: Context,
    mode: str,
    place: Place,
    rules: Rules,
    seats: tuple[Seat, Seat],
    fleets: tuple[Fleet, Fleet] | None = None,
) -> Match:
    """A new match, not yet stored, with random fleets unless some are given."""
    now = context.now()
    find_mode(mode).check_rules(rules)
    fleets = fleets or (deal_fleet(context, rules), deal_fleet(context, rules))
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
        language=current_language().code,
    )


def opened(match: Match, now: datetime) -> Match:
    """A copy moved on to setup, now that its players are known, or to battle if it has no setup."""
    if not match.rules.has_setup:
        return in_battle(match, now)
    return next_step(replace(match, phase=Phase.SETUP), Notice.TURN, now)


def in_battle(match: Match, now: datetime, by: int | None = None) -> Match:
    covered = find_mode(match.mode).shares_device
    begun = replace(match, phase=Phase.BATTLE, started_at=now, covered=covered)
    return next_step(begun, Notice.TURN, now, by)


def next_step(match: Match, event: Notice | None, now: datetime, by: int | None = None) -> Match:
    """A copy with a fresh timer, and whatever notice the mode sends for `event`.

    `by` is the side that has just moved. If it can fire on, the other's ping waits until it stops.
    """
    mode = find_mode(match.mode)
    if event in (Notice.TURN, None) and mode.fires_ahead(match):
        call_at = None if match.awaited in ((), (by,)) else now + PAUSE_BEFORE_CALL
        match, event = replace(match, call_at=call_at), None
    notice = mode.notice_for(match, event) if event else None
    if match.notice in (Notice.BEGUN, Notice.ACCEPTED):
        notice = match.notice  # One player has found the game before the other was told of it.
    return match.changed(timer=mode.timer(match, now), notice=notice)


def ended(
    match: Match, ending: Ending, winner: int | None, now: datetime, by: int | None = None
) -> Match:
    """A copy that is over, with the mode's rules on walkovers and result notices applied."""
    over, mode = replace(match.ended(ending, winner, now), ended_by=by), find_mode(match.mode)
    if mode.has_walkovers:
        over = replace(over, winner=winner)
    return replace(over, notice=mode.notice_for(over, Notice.RESULT))


async def add(context: Context, connection: Connection, match: Match) -> Match:
    match_id = await games.add(connection, _with_redraw_due(match, context.now()))
    await remember_players(connection, match)
    log.info("game %d: new, %s, %s", match_id, match.mode, match.rules.rule_set)
    added = await load_in(context, connection, match_id)
    await current_games.interrupt_for(connection, added.listing)
    return added


async def remember_players(connection: Connection, match: Match) -> None:
    """Store the players' names for leaderboards, except a member who has only been challenged."""
    mode = find_mode(match.mode)
    for seat in match.seats[:1] if match.phase is Phase.OFFERED else match.seats:
        if seat.user_id and not (mode.shares_device or mode.has_own_places):
            await names.remember_in(connection, match.place, Member(seat.user_id, seat.name))


async def commit(context: Context, before: Match, after: Match, *, visible: bool = True) -> Match:
    """Store a change, with any result and its effects on stats, in one transaction.

    A change that is not `visible` alters nothing on the public board.
    """
    async with committing(context, before, after, visible=visible) as (_connection, saved):
        return saved


@asynccontextmanager
async def committing(
    context: Context, before: Match, after: Match, *, visible: bool = True
) -> AsyncIterator[tuple[Connection, Match]]:
    """Like `commit`, but the block is given the saved match, and adds to the same transaction."""
    if after.is_over and not before.is_over and after.winner is not None:
        after = await _with_shut_out_marked(context, after)
        await GAME_ABOUT_TO_BE_WON.run(context, after)
    # With its event locked too, another process cannot crown a winner without this result.
    locking = [*after.players, *filter(None, [after.event_id])] if after.is_over else []
    async with context.database.write(locking) as connection:
        saved = await commit_in(context, connection, before, after, visible=visible)
        yield connection, saved


async def commit_in(
    context: Context, connection: Connection, before: Match, after: Match, *, visible: bool = True
) -> Match:
    has_just_ended = after.is_over and not before.is_over
    if has_just_ended and after.winner is not None:
        after = await find_mode(after.mode).record_result(context, connection, after)
        for gains in await GAME_WON.run(connection, after):
            for side, gain in gains.items():
                after = after.with_seat(side, replace(after.seats[side], career=gain))
    elif has_just_ended:
        await find_mode(after.mode).record_no_result(connection, after)
    if find_mode(after.mode).shares_device and after.awaited[:1] != before.awaited[:1]:
        after = replace(after, covered=not after.is_over)  # The device changes hands.
    if visible:
        after = _with_redraw_due(after, context.now(), was_pinging=before.notice is not None)
    saved = await games.save(connection, before, after)
    if saved is None:
        raise Outdated
    is_page_only = saved.is_played_on_page and not (saved.redraw_at or saved.is_over)
    context.feed.note_page_only(saved.id, saved.version if is_page_only else None)
    was_a_challenge = before.phase is Phase.OFFERED and after.is_over
    if _turn_or_end(after) != _turn_or_end(before) and not was_a_challenge:
        await current_games.interrupt_for(connection, saved.listing)
    if has_just_ended:
        log.info("game %d: over, %s, after %d shots", after.id, after.ending, after.shots_fired)
    return saved


async def withdraw(context: Context, connection: Connection, draft: Match) -> None:
    await commit_in(context, connection, draft, ended(draft, Ending.WITHDRAWN, None, context.now()))


def view_of(match: Match, side: int | None, has_page: bool = False) -> MatchView:
    """One side's view of a match, or with None, the public view."""
    mode = find_mode(match.mode)
    aims_in_private = match.rules.salvo and mode.has_opponent
    sees_picks = side == match.side_to_fire or not aims_in_private
    return MatchView(
        side=side,
        seats=_seats_seen_by(match, side) if match.is_over else match.seats,
        board=mode.view_for(match, None if match.covered else side),
        actions=mode.actions,
        is_private=mode.is_private(match),
        has_public_board=mode.has_public_board(match),
        keeps_ping=mode.keeps_ping(match),
        fair_play=mode.fair_play(match),
        aims_in_private=aims_in_private,
        shares_device=mode.shares_device,
        is_in_series=mode.is_in_series,
        has_crew=mode.has_crew,
        has_own_places=mode.has_own_places,
        fires_ahead=mode.fires_ahead(match),
        side_needed=match.side_to_fire,
        place=match.place_of(side),
        language=match.language_of(side),
        has_page=has_page,
        visible_picks=match.picks if sees_picks else (),
        **{name: getattr(match, name) for name in _COPIED},
    )


def _seats_seen_by(match: Match, viewer: int | None) -> tuple[Seat, Seat]:
    """The seats, with a career only for its member, or for a channel if they have not opted out."""
    is_shown = viewer is None and find_mode(match.mode).has_public_board(match)
    one, other = (
        seat
        if side == viewer or (is_shown and seat.preferences.listed)
        else replace(seat, career=None)
        for side, seat in enumerate(match.seats)
    )
    return one, other


def _with_redraw_due(match: Match, now: datetime, *, was_pinging: bool = False) -> Match:
    """Return the match with `redraw_at` set, if it has a public board or a ping."""
    is_pinging = was_pinging or match.notice or match.ping_id
    if not (is_pinging or find_mode(match.mode).has_public_board(match)):
        return match
    # A redraw is cancelled by matching its time, so each change needs a different time.
    after_the_last = (match.redraw_at or now) + timedelta(milliseconds=1)
    return match.changed(redraw_at=max(now + REDRAW_AFTER, after_the_last))


def _turn_or_end(match: Match) -> object:
    """A value that changes whenever a game moves on to a new turn or phase, or to a reminder."""
    mode = find_mode(match.mode)
    # Where a player has fired ahead, the turn can pass to them and back within one change.
    turn = (
        match.shots_fired if mode.fires_ahead(match) else mode.has_opponent and match.side_to_fire
    )
    return match.phase, turn, match.timer.reminded, match.place


async def _with_shut_out_marked(context: Context, match: Match) -> Match:
    """Mark players who have played on from elsewhere after losing the game's channel."""
    for side, seat in enumerate(match.seats):
        if (
            (seat.on_page or find_mode(match.mode).has_own_places)
            and seat.user_id
            and await access.is_shut_out(context, match.place_of(side), seat.user_id)
        ):
            match = match.with_seat(side, replace(seat, is_shut_out=True))
    return match
