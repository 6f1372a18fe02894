"""Loading, saving and finding games."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, insert, select, union_all, update

from seabattle.storage.database import Connection
from seabattle.storage.errors import UnreadableGame
from seabattle.storage.game_rows import from_row, to_row
from seabattle.storage.match import Ending, Match, Mode, Phase, Place
from seabattle.storage.tables import games, players


class Listing(NamedTuple):
    """Enough of a game to choose it by, readable even when the game itself is not."""

    id: int
    mode: str
    phase: str
    guild_id: int
    channel_id: int
    player_0: int
    player_1: int | None
    name_0: str
    name_1: str
    deadline: datetime
    timer_since: datetime
    message_id: int | None
    day: date | None

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id)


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
    )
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
    result = await connection.execute(_LOAD, {"match": match_id})
    try:
        row = result.first()
    except (ValueError, TypeError, OverflowError):
        raise UnreadableGame(match_id) from None
    return None if row is None else from_row(row._asdict())


async def add(connection: Connection, match: Match) -> int:
    result = await connection.execute(insert(games).returning(games.c.id), to_row(match))
    return int(result.scalar_one())


async def save(connection: Connection, before: Match, after: Match) -> Match | None:
    """Write what differs. Returns None, writing nothing, if the game changed since `before`."""
    after = replace(after, version=before.version + 1)
    # A timer is written whole: `before` may hold one with downtime given back but not stored.
    old = to_row(before) | {"timer_since": None, "deadline": None}
    changes = {name: value for name, value in to_row(after).items() if value != old[name]}
    result = await connection.execute(
        _AT_VERSION, {"match": before.id, "seen": before.version, **changes}
    )
    return after if result.rowcount == 1 else None


async def note(connection: Connection, match_id: int, **values: Any) -> None:
    """Write bookkeeping, such as message ids, that no rival change can be at odds with."""
    await connection.execute(update(games).where(games.c.id == match_id).values(values))


async def mark_shown(connection: Connection, redraws: Mapping[int, datetime]) -> None:
    """Call off these redraws. One that a later change has asked for anew still stands."""
    statement = update(games).where(
        games.c.id == bindparam("match"), games.c.redraw_at == bindparam("asked")
    )
    rows = [{"match": key, "asked": redraws[key], "redraw_at": None} for key in sorted(redraws)]
    await connection.execute(statement, rows)


async def set_aside(connection: Connection, match_id: int, now: datetime) -> None:
    """Void a game without reading it. Its fleets and shots stay in the row."""
    await note(
        connection,
        match_id,
        version=games.c.version + 1,
        phase=Phase.OVER.value,
        ending=Ending.VOIDED.value,
        ended_at=now,
        wake_at=None,
        redraw_at=None,
    )


async def open_of(connection: Connection, user_id: int) -> list[Listing]:
    """A member's unfinished games and challenges, the most recently played first."""
    found = {Listing(*row) for row in await connection.execute(_OPEN_OF, {"user": user_id})}
    return sorted(found, key=lambda listing: (listing.timer_since, listing.id), reverse=True)


async def open_in_server(connection: Connection, guild_id: int) -> list[Listing]:
    return await _listed(
        connection,
        games.c.guild_id == guild_id,
        games.c.ended_at.is_(None),
        games.c.mode != Mode.DAILY.value,
    )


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
    latest = []
    for player in (games.c.player_0, games.c.player_1):
        query = (
            select(games.c.ended_at, games.c.id)
            .where(player == user_id, games.c.ended_at.is_not(None), games.c.winner.is_not(None))
            .order_by(games.c.ended_at.desc(), games.c.id.desc())
            .limit(1)
        )
        latest += [tuple(row) for row in await connection.execute(query)]
    return int(max(latest)[1]) if latest else None


async def _listed(connection: Connection, *where: ColumnElement[bool]) -> list[Listing]:
    return [Listing(*row) for row in await connection.execute(_LISTING.where(*where))]
