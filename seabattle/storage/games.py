"""Loading, saving and finding games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, insert, select, union_all, update

from seabattle.model import Ending, Listing, Mode, Phase, Place, Shards, UnreadableGame
from seabattle.model.events import is_event
from seabattle.model.match import Match
from seabattle.storage import events, tables, tournaments
from seabattle.storage.database import Connection, Database
from seabattle.storage.drivers.connections import update_rows
from seabattle.storage.drivers.writer import note_change
from seabattle.storage.due import is_served
from seabattle.storage.game_rows import from_row, remember_game, to_row
from seabattle.storage.tables import games, players, servers

DUELS = (Mode.DUEL.value, Mode.TOURNAMENT.value, Mode.ARENA.value)
"""The modes in which two members play each other."""

_IDS_AT_A_TIME = 5000
_ALWAYS_WRITTEN = dict.fromkeys(("timer_since", "deadline", "on_page_0", "on_page_1"))
"""These can change as a game is read: for an outage, and for the front end that is reading it."""
_VERSIONS = games.c.id, games.c.version
_LISTING = select(*(games.c[name] for name in Listing._fields))
_SEATED = (players.alias(), players.alias())
_LOAD = (
    select(
        games,
        *(
            seated.c[name].label(f"{name}_{side}")
            for side, seated in enumerate(_SEATED)
            for name in ("text_mode", "pings")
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


async def load(connection: Connection, match_id: int) -> Match | None:
    with _reading(match_id):
        row = (await connection.execute(_LOAD, {"match": match_id})).first()
    return None if row is None else from_row(row._asdict())


async def fetch(database: Database, match_id: int) -> Match | None:
    """Like `load`, outside any transaction."""
    with _reading(match_id):
        row = await database.row_by_key(_LOAD, {"match": match_id})
    return None if row is None else from_row(row)


@contextmanager
def _reading(match_id: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, OverflowError):
        raise UnreadableGame(match_id) from None


async def add(connection: Connection, match: Match) -> int:
    result = await connection.execute(insert(games).returning(games.c.id), to_row(match))
    note_change(connection, match_id := int(result.scalar_one()), match.version)
    return match_id


async def save(connection: Connection, before: Match, after: Match) -> Match | None:
    """Write what differs. Returns None, writing nothing, if the game changed since `before`."""
    after = replace(after, version=before.version + 1)
    old = to_row(before) | _ALWAYS_WRITTEN
    new = to_row(after)
    changes = {name: value for name, value in new.items() if value != old[name]}
    remember_game(before.id, new, after.game)
    key = {"match": before.id, "seen": before.version}
    if not await update_rows(connection, _AT_VERSION, key | changes):
        return None
    note_change(connection, after.id, after.version)
    if after.tournament_id and after.ended_at:
        await tournaments.wake(connection, after.tournament_id, after.ended_at)
    if after.event_id and after.ended_at:
        await events.note_change(connection, after.event_id, after.ended_at)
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
    await tournaments.wake_for_game(connection, match_id, now)


async def end_unread(
    connection: Connection, which: ColumnElement[bool], ending: Ending, now: datetime
) -> None:
    """End unfinished games with no winner, without loading them."""
    over = {"phase": Phase.OVER.value, "ending": ending.value, "ended_at": now}
    unfinished = which & games.c.ended_at.is_(None)
    await change_unread(connection, unfinished, **over, wake_at=None, redraw_at=None)


async def change_unread(connection: Connection, which: ColumnElement[bool], **values: Any) -> None:
    """Change games without loading them. Each gets a new version, as with any other change."""
    statement = update(games).where(which).values(version=games.c.version + 1, **values)
    for match_id, version in await connection.execute(statement.returning(*_VERSIONS)):
        note_change(connection, match_id, version)


async def versions(
    connection: Connection, ids: Sequence[int], shards: Shards, now: datetime
) -> dict[int, int]:
    """The versions of these games and events, and of any game here with a redraw not yet due."""
    changed = select(*_VERSIONS).where(games.c.redraw_at > now, is_served(games, shards))
    return dict((await connection.execute(changed)).all()) | await versions_of(connection, ids)


async def versions_of(connection: Connection, ids: Sequence[int]) -> dict[int, int]:
    found: dict[int, int] = {}
    for table in (games, tables.events, tables.tournaments):
        own = [one for one in ids if is_event(one) == (table is not games)]
        for start in range(0, len(own), _IDS_AT_A_TIME):
            wanted = table.c.id.in_(own[start : start + _IDS_AT_A_TIME])
            query = select(table.c.id, table.c.version).where(wanted)
            found.update((await connection.execute(query)).all())
    return found


async def open_in_series(connection: Connection, series_id: int, user_id: int) -> int | None:
    """A member's unfinished game in an arena or a tournament."""
    is_part = (games.c.event_id == series_id) | (games.c.tournament_id == series_id)
    seats = (
        select(games.c.id).where(player == user_id, games.c.ended_at.is_(None), is_part)
        for player in (games.c.player_0, games.c.player_1)
    )
    found: int | None = await connection.scalar(union_all(*seats))
    return found


async def open_of(connection: Connection, user_id: int) -> list[Listing]:
    """A member's unfinished games and challenges, the most recently played first."""
    found = {Listing(*row) for row in await connection.execute(_OPEN_OF, {"user": user_id})}
    return sorted(found, key=lambda listing: (listing.timer_since, listing.id), reverse=True)


async def open_in_server(connection: Connection, guild_id: int) -> list[Listing]:
    return await _listed(
        connection,
        games.c.guild_id == guild_id,
        games.c.ended_at.is_(None),
        games.c.mode.not_in([Mode.DAILY.value, Mode.HUNT.value, Mode.HIDING.value]),
    )


async def open_challenges_in(connection: Connection, place: Place, now: datetime) -> list[Listing]:
    """A channel's challenges that anyone may still accept, oldest first."""
    found = await _listed(
        connection,
        games.c.guild_id == place.guild_id,
        games.c.ended_at.is_(None),
        games.c.channel_id == place.channel_id,
        games.c.phase == Phase.OFFERED.value,
        games.c.player_1.is_(None),
        games.c.deadline > now,
    )
    return sorted(found)


async def challenges_ended_since(
    connection: Connection, user_id: int, since: datetime
) -> list[Listing]:
    """A member's challenges that closed without a shot."""
    return await _listed(
        connection,
        games.c.player_0 == user_id,
        games.c.ended_at > since,
        games.c.mode == Mode.DUEL.value,
        games.c.shots == "",
    )


async def attempt_id(connection: Connection, user_id: int, day: date) -> int | None:
    query = select(games.c.id).where(games.c.player_0 == user_id, games.c.day == day)
    found: int | None = await connection.scalar(query)
    return found


async def last_finished(connection: Connection, user_id: int) -> int | None:
    """The member's latest game that had a result."""
    return await _last_ended(connection, user_id, games.c.winner.is_not(None), games.c.shots != "")


async def last_ended_in(connection: Connection, user_id: int, channel_id: int) -> int | None:
    """The member's latest ended game in a channel, even a void one, but not a mere challenge."""
    never_begun = [Ending.DECLINED, Ending.WITHDRAWN, Ending.EXPIRED, Ending.HIDDEN]
    was_a_game = games.c.ending.not_in(never_begun)
    return await _last_ended(connection, user_id, games.c.channel_id == channel_id, was_a_game)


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


async def _listed(connection: Connection, *where: ColumnElement[bool]) -> list[Listing]:
    return [Listing(*row) for row in await connection.execute(_LISTING.where(*where))]
