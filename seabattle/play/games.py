"""Loading, saving and finding games."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Row,
    and_,
    bindparam,
    case,
    func,
    insert,
    literal,
    or_,
    select,
    union_all,
    update,
)

from seabattle.db.connections import update_by_key
from seabattle.db.database import Connection, Database
from seabattle.db.due import is_served
from seabattle.db.writer import note_change
from seabattle.members.tables import players
from seabattle.model import Ending, Listing, Phase, Preferences, Shards, Subject, UnreadableGame
from seabattle.model.match import Match
from seabattle.play import current_games
from seabattle.play.game_rows import changed_columns, from_row, to_row
from seabattle.play.mode import modes_where
from seabattle.play.tables import games
from seabattle.runtime import hooks
from seabattle.runtime.feed import stored_versions
from seabattle.servers.tables import servers

_VERSIONS = games.c.id, games.c.version
_LISTING = select(*(games.c[name] for name in Listing._fields))
_LISTING_OF = _LISTING.where(games.c.id == bindparam("match"))
_SEATED = (players.alias(), players.alias())
_LOAD = (
    select(
        games,
        *(
            seated.c[name].label(f"{name}_{side}")
            for side, seated in enumerate(_SEATED)
            for name in Preferences._fields
        ),
        servers.c.language.label("server_language"),
    )
    .outerjoin(servers, servers.c.guild_id == games.c.guild_id)
    .outerjoin(_SEATED[0], _SEATED[0].c.user_id == games.c.player_0)
    .outerjoin(_SEATED[1], _SEATED[1].c.user_id == games.c.player_1)
    .where(games.c.id == bindparam("match"))
)
_AT_VERSION = update(games).where(
    games.c.id == bindparam("match"), games.c.version == bindparam("seen")
)
_OPEN_OF = union_all(
    *(
        _LISTING.where(player == bindparam("user"), games.c.ended_at.is_(None))
        for player in (games.c.player_0, games.c.player_1)
    )
)


async def count_open(connection: Connection) -> int:
    query = select(func.count()).where(games.c.wake_at.is_not(None))
    return (await connection.execute(query)).scalar_one()


async def load(connection: Connection, match_id: int) -> Match | None:
    with _reading(match_id):
        row = (await connection.execute(_LOAD, {"match": match_id})).first()
    return None if row is None else from_row(row._asdict())


async def fetch(database: Database, match_id: int) -> Match | None:
    """Like `load`, outside any transaction."""
    with _reading(match_id):
        row = await database.row_by_key(_LOAD, {"match": match_id})
    return None if row is None else from_row(row)


async def listing_of(database: Database, match_id: int) -> Listing | None:
    row = await database.row_by_key(_LISTING_OF, {"match": match_id})
    return None if row is None else Listing(**row)


async def add(connection: Connection, match: Match) -> int:
    result = await connection.execute(insert(games).returning(games.c.id), to_row(match))
    note_change(connection, Subject.game(match_id := result.scalar_one()), match.version)
    return int(match_id)


async def save(connection: Connection, before: Match, after: Match) -> Match | None:
    """Write what differs. Returns None, writing nothing, if the game changed since `before`."""
    after = after.changed(version=before.version + 1)
    key = {"match": before.id, "seen": before.version}
    if not await update_by_key(connection, _AT_VERSION, key | changed_columns(before, after)):
        return None
    note_change(connection, Subject.game(after.id), after.version)
    if after.event_id and after.ended_at and not before.ended_at:
        await hooks.EVENT_GAME_ENDED.run(connection, after.event_id, after.ended_at)
    return after


async def note(connection: Connection, match_id: int, **values: Any) -> None:
    """Write bookkeeping columns, such as message ids, without checking or raising the version."""
    await connection.execute(update(games).where(games.c.id == match_id).values(values))


async def mark_shown(connection: Connection, redraws: Mapping[int, datetime]) -> None:
    """Cancel these redraws, except where a later change has asked for another."""
    statement = update(games).where(
        games.c.id == bindparam("match"), games.c.redraw_at == bindparam("asked")
    )
    rows = [{"match": key, "asked": redraws[key], "redraw_at": None} for key in sorted(redraws)]
    await connection.execute(statement, rows)


async def set_aside(connection: Connection, match_id: int, now: datetime) -> None:
    """Void a game without reading it. Its fleets and shots stay in the row."""
    await end_unread(connection, games.c.id == match_id, Ending.VOIDED, now)
    if event_id := await connection.scalar(select(games.c.event_id).filter_by(id=match_id)):
        await hooks.EVENT_GAME_ENDED.run(connection, event_id, now)


async def end_unread(
    connection: Connection, which: ColumnElement[bool], ending: Ending, now: datetime
) -> None:
    """End unfinished games with no winner, without loading them."""
    over = {"phase": Phase.OVER.value, "ending": ending.value, "ended_at": now}
    unfinished = which & games.c.ended_at.is_(None)
    for game in await listed(connection, unfinished):
        await current_games.interrupt_for(connection, game)
    cleared = dict.fromkeys(("wake_at", "redraw_at", "call_at"))
    await change_unread(connection, unfinished, **over, **cleared)


async def change_unread(connection: Connection, which: ColumnElement[bool], **values: Any) -> None:
    """Change games without loading them. Each gets a new version, as with any other change."""
    statement = update(games).where(which).values(version=games.c.version + 1, **values)
    for match_id, version in await connection.execute(statement.returning(*_VERSIONS)):
        note_change(connection, Subject.game(match_id), version)


async def open_in_series(connection: Connection, series_id: int, user_id: int) -> int | None:
    """A member's unfinished game in an event."""
    is_open_there = games.c.ended_at.is_(None) & (games.c.event_id == series_id)
    seats = (
        select(games.c.id).where(player == user_id, is_open_there)
        for player in (games.c.player_0, games.c.player_1)
    )
    found: int | None = await connection.scalar(union_all(*seats))
    return found


async def playing_in_series(
    connection: Connection, series_id: int, user_ids: Collection[int]
) -> set[int]:
    """Those of these members who have an unfinished game in an event."""
    is_open_there = games.c.ended_at.is_(None) & (games.c.event_id == series_id)
    seats = (
        select(player).where(player.in_(user_ids), is_open_there)
        for player in (games.c.player_0, games.c.player_1)
    )
    return set(await connection.scalars(union_all(*seats)))


async def open_of(connection: Connection, user_id: int) -> list[Listing]:
    """A member's unfinished games and challenges, the most recently played first."""
    found = {Listing(*row) for row in await connection.execute(_OPEN_OF, {"user": user_id})}
    return sorted(found, key=lambda listing: (listing.timer_since, listing.id), reverse=True)


async def open_alone(connection: Connection, user_id: int, mode: str) -> list[Listing]:
    """A member's unfinished games of a mode in which they are the only player."""
    is_open = games.c.player_0 == user_id, games.c.ended_at.is_(None)
    return await listed(connection, *is_open, games.c.mode == mode)


async def open_in_server(connection: Connection, guild_id: int) -> list[Listing]:
    return await listed(
        connection,
        games.c.guild_id == guild_id,
        games.c.ended_at.is_(None),
        games.c.mode.not_in(modes_where(lambda mode: not mode.managers_may_end)),
    )


async def last_finished(connection: Connection, user_id: int) -> int | None:
    """The member's latest game that had a result."""
    return await _last_ended(connection, user_id, games.c.winner.is_not(None), games.c.shots != "")


async def last_ended_in(connection: Connection, user_id: int, channel_id: int) -> int | None:
    """The member's latest ended game in a channel, even a void one, but not a mere challenge."""
    never_begun = [Ending.DECLINED, Ending.WITHDRAWN, Ending.EXPIRED, Ending.HIDDEN]
    was_a_game = games.c.ending.not_in(never_begun)
    is_second = (games.c.player_1 == user_id) & games.c.second_channel_id.is_not(None)
    own_channel = case((is_second, games.c.second_channel_id), else_=games.c.channel_id)
    return await _last_ended(connection, user_id, own_channel == channel_id, was_a_game)


@contextmanager
def _reading(match_id: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, OverflowError):
        raise UnreadableGame(match_id) from None


async def _last_ended(
    connection: Connection, user_id: int, *where: ColumnElement[bool]
) -> int | None:
    latest = []
    for player in (games.c.player_0, games.c.player_1):
        query = (
            select(games.c.ended_at, games.c.id)
            .where(player == user_id, games.c.ended_at.is_not(None), *where)
            .order_by(games.c.ended_at.desc(), games.c.id.desc())
            .limit(1)
        )
        latest += [tuple(row) for row in await connection.execute(query)]
    return int(max(latest)[1]) if latest else None


async def listed(connection: Connection, *where: ColumnElement[bool]) -> list[Listing]:
    return [Listing(*row) for row in await connection.execute(_LISTING.where(*where))]


async def ended_since(connection: Connection, user_id: int, since: datetime) -> Sequence[Row[Any]]:
    """The whole rows of a member's games that have ended since a time."""
    seated = or_(games.c.player_0 == user_id, games.c.player_1 == user_id)
    return (await connection.execute(select(games).where(seated, games.c.ended_at > since))).all()


@hooks.CHANGED_ELSEWHERE.listen
async def _versions(
    connection: Connection, watched: Collection[Subject], shards: Shards, now: datetime
) -> dict[Subject, int]:
    """The versions of the games being watched, and of any here with a redraw not yet due."""
    changed = select(*_VERSIONS).where(games.c.redraw_at > now, is_served(games, shards))
    found = {Subject.game(one): version for one, version in await connection.execute(changed)}
    return found | await stored_versions(connection, games, (one for one in watched if one.is_game))


@hooks.DISPLAY_CHANGED.listen
async def _redraw_games_of(connection: Connection, user_id: int, now: datetime) -> None:
    for listing in await open_of(connection, user_id):
        await note(connection, listing.id, redraw_at=now)


@hooks.SERVER_LANGUAGE_CHANGED.listen
async def _redraw_games_in(connection: Connection, guild_id: int, now: datetime) -> None:
    for listing in await open_in_server(connection, guild_id):
        await note(connection, listing.id, redraw_at=now)


def seated_in_ended(user_id: int, side: int) -> ColumnElement[bool]:
    """A condition for ended games with the member on this side. Holding both counts as side 0."""
    seated = and_(games.c[f"player_{side}"] == user_id, games.c.ended_at.is_not(None))
    return and_(seated, games.c.player_0 != user_id) if side else seated


async def newest_ended(
    connection: Connection,
    user_id: int,
    wanted: Sequence[ColumnElement[bool]],
    most: int,
    skip: int = 0,
) -> Sequence[Row[Any]]:
    """A member's ended games that meet `wanted`, newest first.

    `wanted` has a condition for each seat. Each seat's index is read only as far as needed.
    """
    seats = (
        select(
            games.c.id,
            games.c.ended_at,
            games.c.rule_set,
            (games.c.fleet_0 == "").label("is_hunt"),
            literal(side).label("side"),
            games.c[f"accuracy_{side}"].label("accuracy"),
            games.c[f"costliest_{side}"].label("costliest"),
        )
        .where(seated_in_ended(user_id, side), wanted[side])
        .order_by(games.c.ended_at.desc(), games.c.id.desc())
        .limit(skip + most)
        .subquery()
        for side in (0, 1)
    )
    both = union_all(*(select(seat) for seat in seats)).subquery()
    query = select(both).order_by(both.c.ended_at.desc(), both.c.id.desc()).offset(skip).limit(most)
    return (await connection.execute(query)).all()
