"""Finding an opponent: take a fleet that someone has left, or else leave one's own.

A member first places a fleet, in a game of their own. If another is waiting, theirs moves into that
game's second seat. Nobody's fleet is held up by someone who is still placing.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, exists, insert, select, true

from seabattle.db.connections import Query
from seabattle.db.database import Connection
from seabattle.engine import Rules
from seabattle.features.duel import challenges
from seabattle.features.private_duel import FOUND, cross_server, offers
from seabattle.features.private_duel.aliases import two_aliases
from seabattle.features.private_duel.tables import waiting_fleets
from seabattle.language import phrase, plural_phrase
from seabattle.members import access, blocks, names
from seabattle.model import Ending, Member, Phase, Place, PlayerAction
from seabattle.model.match import Match
from seabattle.model.refusals import LimitReached, NotNow, Outdated
from seabattle.play import games, lobby, matches
from seabattle.play.holding import match_of, set_match
from seabattle.play.session import Session, enter
from seabattle.play.tables import games as games_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context

MOST_LEFT = 3

_LEAVING_LOCK = 1
"""Held while leaving a fleet, so that two members who search at the same moment are matched."""
_READ_AT_A_TIME = 10
_ROWS = waiting_fleets.c


class _Waiting(NamedTuple):
    game_id: int
    user_id: int


async def begin(context: Context, member: Member, place: Place) -> int:
    """Return the game in which a member places their fleet, or with no setup, what came of it."""
    await challenges.require_channel_for_games(context, place)
    rules = await offers.usual_rules(context, member.id)
    new = offers.new_offer(context, FOUND, member, place, rules)
    async with context.database.write([member.id]) as connection:
        if not (place.server_id or await cross_server.meets_anyone(connection, member.id, 0)):
            raise NotNow(phrase("There is no server here, so choose to play other servers first."))
        await lobby.require_room(connection, member.id)
        if not await _next_waiting(context, connection, new):
            await _require_room_to_leave(connection, member.id)
        await names.remember_in(connection, place, member)
        draft = await _earlier_draft(context, connection, new)
        draft = draft or await matches.add(context, connection, new)
    if rules.has_setup:
        return draft.id
    ready = draft.with_seat(0, replace(draft.seats[0], ready=True))
    stored = await take_or_leave(context, draft, ready)
    return stored.rematch_id or stored.id


async def take_or_leave(context: Context, before: Match, ready: Match) -> Match:
    """Play a confirmed fleet against one that is waiting, or else leave it waiting.

    Returns the member's own game. If it was withdrawn, its `rematch_id` is the game to play.
    """
    while True:
        if withdrawn := await _take_any(context, before, ready):
            return withdrawn
        async with context.database.write([_LEAVING_LOCK, *ready.players]) as connection:
            if not await _next_waiting(context, connection, ready):
                await _require_room_to_leave(connection, ready.players[0])
                return await leave(context, connection, before, ready)


async def leave(context: Context, connection: Connection, before: Match, ready: Match) -> Match:
    """Have a confirmed fleet wait for a week from now."""
    left = matches.next_step(ready, None, context.now(), by=0)
    user_id, guild_id = left.players[0], left.place.home_id
    row = {"game_id": left.id, "user_id": user_id, "guild_id": guild_id}
    row |= {"meets_anyone": await cross_server.meets_anyone(connection, user_id, guild_id)}
    terms = {"rules": rules_key(left.rules), "until": left.timer.deadline}
    stored = await matches.commit_in(context, connection, before, left)
    await connection.execute(insert(waiting_fleets), {**row, **terms})
    return stored


async def choose_other_servers(context: Context, member: Member, *, agrees: bool) -> int | None:
    """Record whether a member plays other servers. Returns a game, if that has found them one."""
    await cross_server.set_agreed(context, member.id, agrees=agrees)
    async with context.database.read() as connection:
        own = list(await connection.scalars(select(_ROWS.game_id).filter_by(user_id=member.id)))
    for game_id in sorted(own) if agrees else ():
        async with enter(context, game_id, member, as_current=False) as session:
            waiting = match_of(session)
            with suppress(Outdated, LimitReached):
                if waiting.phase is Phase.OFFERED and (
                    withdrawn := await _take_any(context, waiting, waiting)
                ):
                    return withdrawn.rematch_id
    return None


async def block_opponent(context: Context, session: Session, *, is_blocked: bool) -> None:
    """Never match a member with this game's opponent again, or undo that. The game carries on."""
    session.require(PlayerAction.BLOCK)
    match, other = match_of(session), 1 - session.side
    if (other_id := match.seats[other].user_id) is None or len(match.players) < 2:
        raise NotNow(phrase("Your opponent has left Sea Battle."))
    await blocks.change(context, session.member.id, other_id, is_blocked=is_blocked)
    if is_blocked and match.seats[other].remark:
        silenced = match.with_seat(other, replace(match.seats[other], remark=None))
        set_match(session, await matches.commit(context, match, silenced))


async def rules_left(connection: Connection, user_id: int) -> list[str]:
    """The `rules_key` of each fleet that a member has waiting."""
    return list(await connection.scalars(select(_ROWS.rules).filter_by(user_id=user_id)))


def rules_key(rules: Rules) -> str:
    return f"{rules.rule_set} {rules.touching:d} {rules.extra_shot:d}"


async def stop_waiting(connection: Connection, game_id: int) -> None:
    await connection.execute(delete(waiting_fleets).filter_by(game_id=game_id))


@hooks.TIDYING.listen
async def _forget_ended(connection: Connection, now: datetime) -> None:
    """Delete expired waiting fleets whose games ended without `record_no_result` being run."""
    is_open = exists().where(games_table.c.id == _ROWS.game_id, games_table.c.ended_at.is_(None))
    await connection.execute(delete(waiting_fleets).where(_ROWS.until <= now, ~is_open))


async def _take_any(context: Context, before: Match, ready: Match) -> Match | None:
    """Move a fleet into the best game that is waiting. Returns the fleet's own game, withdrawn."""
    while True:
        async with context.database.read() as connection:
            found = await _next_waiting(context, connection, ready)
            if found is None:
                return None
            listed = await games.listed(connection, games_table.c.id == found.game_id)
        has_gone = not listed or await access.is_shut_out(context, listed[0].place, found.user_id)
        async with context.database.write([found.user_id, *ready.players]) as connection:
            claim = delete(waiting_fleets).filter_by(game_id=found.game_id)
            if not (await connection.execute(claim)).rowcount:
                continue  # Someone else was quicker.
            other = await lobby.readable(context, connection, found.game_id)
            if other is None or other.phase is not Phase.OFFERED:
                continue
            if has_gone:
                await matches.withdraw(context, connection, other)
                continue
            await lobby.require_room(connection, ready.players[0])
            await matches.commit_in(context, connection, other, _joined(context, other, ready))
            withdrawn = matches.ended(ready, Ending.WITHDRAWN, None, context.now())
            withdrawn = replace(withdrawn, rematch_id=other.id)
            return await matches.commit_in(context, connection, before, withdrawn)


def _joined(context: Context, waiting: Match, ready: Match) -> Match:
    """Return a waiting game in battle, with another's player and fleet in its second seat."""
    both = waiting.with_seat(1, ready.seats[0]).with_draft(1, ready.game.fleets[0])
    is_within = both.place.server_id is not None and both.place.server_id == ready.place.server_id
    for side, alias in enumerate(() if is_within else two_aliases(context.rng)):
        both = both.with_seat(side, replace(both.seats[side], name=alias))
    both = replace(both, rated=is_within, second_place=ready.place, second_language=ready.language)
    return matches.in_battle(both, context.now(), by=1)


async def _next_waiting(context: Context, connection: Connection, own: Match) -> _Waiting | None:
    """The fleet that has waited longest of those that a member may take, their server's first."""
    user_id, guild_id = own.players[0], own.place.home_id
    on_offer = (
        select(_ROWS.game_id, _ROWS.user_id, _ROWS.until)
        .where(_ROWS.rules == rules_key(own.rules), _ROWS.user_id != user_id)
        .order_by(_ROWS.until, _ROWS.game_id)
        .limit(_READ_AT_A_TIME)
    )
    found = None
    if guild_id:
        here = on_offer.where(_ROWS.guild_id == guild_id)
        found = await _first_unblocked(context, connection, here, user_id)
    if not found and await cross_server.meets_anyone(connection, user_id, guild_id):
        anywhere = on_offer.where(_ROWS.meets_anyone == true())
        found = await _first_unblocked(context, connection, anywhere, user_id)
    return found


async def _first_unblocked(
    context: Context, connection: Connection, query: Query, user_id: int
) -> _Waiting | None:
    skipped = 0
    while rows := (await connection.execute(query.offset(skipped))).all():
        for row in rows:
            if not await blocks.keeps_apart(context, connection, user_id, row.user_id):
                return _Waiting(row.game_id, row.user_id)
        skipped += len(rows)
    return None


async def _earlier_draft(context: Context, connection: Connection, new: Match) -> Match | None:
    """A fleet that the member is still placing on the same terms. Any other draft is withdrawn."""
    for listing in await offers.open_offers(connection, new.players[0], FOUND):
        draft = await lobby.readable(context, connection, listing.id)
        if draft and not draft.seats[0].ready:
            if (draft.rules, draft.place) == (new.rules, new.place):
                return draft
            await matches.withdraw(context, connection, draft)
    return None


async def _require_room_to_leave(connection: Connection, user_id: int) -> None:
    if len(await rules_left(connection, user_id)) >= MOST_LEFT:
        raise LimitReached(
            plural_phrase(
                "Nobody is waiting, and you have left {count} fleet already. "
                "Wait for an opponent, or withdraw it from your games.",
                "Nobody is waiting, and you have left {count} fleets already. "
                "Wait for an opponent, or withdraw one from your games.",
                MOST_LEFT,
            )
        )
