"""Everything stored on one member or one server: reading it out, and erasing it."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import Row, and_, delete, literal, literal_column, or_, select, update

from seabattle.model import ANONYMOUS, NO_GUILD, Ending, Mode, Place, PlaceKind
from seabattle.model.posts import PostKey, PostKind
from seabattle.storage import posts, traces
from seabattle.storage.database import Connection
from seabattle.storage.games import DUELS, change_unread
from seabattle.storage.tables import (
    exclusions,
    games,
    hunt_starters,
    hunts,
    metadata,
    players,
    role_holders,
    shares,
)
from seabattle.storage.tables import tournament_organisers as organisers
from seabattle.storage.traces import Trace
from seabattle.times.days import ONE_DAY

DELETED_NAME = "A former player"

# Found by column, so that a table added later cannot be forgotten.
_BY_MEMBER = [table for table in metadata.sorted_tables if "user_id" in table.c]
_BY_SERVER = [t for t in metadata.sorted_tables if "guild_id" in t.c and t is not games]


async def rows_but_games(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    queries = {table.name: select(table).where(table.c.user_id == user_id) for table in _BY_MEMBER}
    return {
        name: [row._asdict() for row in await connection.execute(query)]
        for name, query in queries.items()
    }


async def game_ids(connection: Connection, user_id: int) -> list[int]:
    seated = or_(games.c.player_0 == user_id, games.c.player_1 == user_id)
    return sorted(await connection.scalars(select(games.c.id).where(seated)))


async def game_rows(connection: Connection, ids: list[int]) -> list[dict[str, Any]]:
    """These games' raw rows, which still hold opponents' secrets."""
    query = select(games).where(games.c.id.in_(ids)).order_by(games.c.id)
    return [row._asdict() for row in await connection.execute(query)]


async def days_attempted(connection: Connection, user_id: int, since: date) -> list[date]:
    query = select(games.c.day).where(games.c.player_0 == user_id, games.c.day >= since)
    return list(await connection.scalars(query))


async def leave_traces(connection: Connection, user_id: int, now: datetime) -> None:
    """Before a member's data is deleted, note what the limits have counted against them."""
    for row in await _ended_since(connection, user_id, now - ONE_DAY):
        seated = row.player_0, row.player_1
        if row.mode == Mode.DUEL and row.player_0 == user_id and not row.shots:
            until = row.ended_at + timedelta(hours=1)
            await traces.leave(connection, Trace.CHALLENGE, user_id, subject=row.id, until=until)
        if row.rating_0 is not None and ANONYMOUS not in seated:
            pair, until = (seated[row.winner], seated[1 - row.winner]), row.ended_at + ONE_DAY
            await traces.leave(
                connection, Trace.RATED_WIN, *pair, row.guild_id, subject=row.id, until=until
            )
    started = select(hunts.c.id, hunts.c.channel_id).join(
        hunt_starters, hunt_starters.c.hunt_id == hunts.c.id
    )
    for kind, table, query in (
        (Trace.HUNT, hunt_starters, started),
        (Trace.TOURNAMENT, organisers, select(organisers.c.tournament_id, organisers.c.guild_id)),
        (Trace.EXCLUSION, exclusions, select(literal(0), exclusions.c.guild_id)),
    ):
        own = query.add_columns(table.c.guild_id.label("server")).where(table.c.user_id == user_id)
        for subject, scope, guild_id in (await connection.execute(own)).all():
            await traces.leave(connection, kind, user_id, scope, subject=subject, guild_id=guild_id)
    await traces.forget_spent(connection, now)


async def request_edits(
    connection: Connection, user_id: int, since: datetime, now: datetime
) -> None:
    """Before a member's data is deleted, ask for edits of their shares and recent public boards."""
    shared = select(shares.c.guild_id, shares.c.channel_id, shares.c.message_id).filter_by(
        user_id=user_id
    )
    to_blank = [(Place(*ids), message_id) for *ids, message_id in await connection.execute(shared)]
    for row in await _ended_since(connection, user_id, since):
        place = Place(row.guild_id, row.channel_id, row.place_kind and PlaceKind(row.place_kind))
        if row.mode in DUELS and row.message_id:
            await connection.execute(update(games).filter_by(id=row.id).values(redraw_at=now))
        elif row.mode == Mode.COMPUTER and not row.private and place.has_bot:
            to_blank.append((place, row.message_id))
    for place, message_id in to_blank:
        if message_id:
            key = PostKey(PostKind.ERASED, message_id, place.guild_id)
            await posts.put(
                connection, key, place, message_id=message_id, refresh_at=now, can_wait=True
            )


async def forget_unplayed(connection: Connection, before: datetime) -> None:
    """Delete challenges that came to nothing, since the member challenged never chose to play."""
    # Spelt out, since a database uses the index of such games only if it can see the word.
    is_duel = games.c.mode == literal_column(f"'{Mode.DUEL}'")
    never_accepted = games.c.ending.in_(
        [Ending.DECLINED, Ending.WITHDRAWN, Ending.EXPIRED, Ending.VOIDED]
    )
    unplayed = is_duel & games.c.started_at.is_(None) & (games.c.ended_at < before)
    await connection.execute(delete(games).where(unplayed, never_accepted))


async def erase_member(connection: Connection, user_id: int) -> None:
    # A champion role's row goes once Discord has taken the role back.
    for table in (one for one in _BY_MEMBER if one is not role_holders):
        await connection.execute(delete(table).where(table.c.user_id == user_id))
    await connection.execute(
        delete(games).where(games.c.player_0 == user_id, games.c.mode.not_in(DUELS))
    )
    for side in (0, 1):
        anonymous = {f"player_{side}": ANONYMOUS, f"name_{side}": DELETED_NAME}
        anonymous |= {f"accuracy_{side}": None, f"costliest_{side}": None}
        await change_unread(connection, games.c[f"player_{side}"] == user_id, **anonymous)


async def erase_server(connection: Connection, guild_id: int) -> None:
    """Delete a server's data. Members keep their solo games and dailies, with no trace of it."""
    for table in _BY_SERVER:
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))
    await connection.execute(update(players).filter_by(remind_in=guild_id).values(remind_in=None))
    # A game played through a member's own install of the app was never the server's.
    is_own = games.c.place_kind.is_distinct_from(PlaceKind.GUEST_SERVER.value)
    here = and_(games.c.guild_id == guild_id, is_own)
    shared = games.c.mode.in_([*DUELS, Mode.PASS_AND_PLAY.value, Mode.RAID.value])
    await connection.execute(delete(games).where(here, shared))
    await connection.execute(
        update(games)
        .where(here)
        .values(
            guild_id=NO_GUILD,
            channel_id=0,
            message_id=None,
            redraw_at=None,
            name_0="Player",
            place_kind=None,
        )
    )


async def _ended_since(connection: Connection, user_id: int, since: datetime) -> Sequence[Row[Any]]:
    seated = or_(games.c.player_0 == user_id, games.c.player_1 == user_id)
    return (await connection.execute(select(games).where(seated, games.c.ended_at > since))).all()
