"""Every post's row: where the post is, and when it next needs sending or editing."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Index,
    Text,
    and_,
    bindparam,
    case,
    delete,
    func,
    literal,
    select,
    update,
)

from seabattle.db.connections import Query
from seabattle.db.database import Connection, insert_once, upsert
from seabattle.db.tables import (
    Instant,
    MemberData,
    count,
    due_column,
    key,
    required,
    sparse,
    table,
    time_column,
)
from seabattle.model import Place, PlaceKind
from seabattle.model.places import SNOWFLAKE_TIME
from seabattle.model.posts import PostKey
from seabattle.runtime import hooks

# The fields are described on `KeptPost`. A row is written before its post is sent.
posts = table(
    "posts",
    key("kind", Text),
    key("subject"),
    key("guild_id"),
    required("channel_id", BigInteger),
    Column("place_kind", Text),
    Column("message_id", BigInteger),
    time_column("tried_at"),
    count("changes"),
    time_column("failing_since"),
    due_column("refresh_at"),
    Column("can_wait", Boolean),
    Column("role_id", BigInteger),
    Index("posts_server", "guild_id", "kind", "subject"),
    sparse("posts_refresh", "refresh_at"),
    member_data=MemberData.NONE,
)

LOST = 0
"""The `message_id` of a post that was deleted, or that may have gone out and cannot be found."""
_DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
_LOAD = select(posts).filter_by(**{name: bindparam(name) for name in PostKey._fields})


class KeptPost(NamedTuple):
    key: PostKey
    place: Place
    message_id: int | None = None
    """Its message, or None until it is known to have gone out."""
    tried_at: datetime | None = None
    """When sending began. With no `message_id`, the post may have gone out unrecorded."""
    changes: int = 0
    """Counts requests for an edit, so that one made during an edit is not missed."""
    failing_since: datetime | None = None
    can_wait: bool = False
    """Whether the edit that is due is only a correction, which goes behind other requests."""
    role_id: int | None = None
    """A role to ping when it first goes out."""


async def load(connection: Connection, key: PostKey) -> KeptPost | None:
    row = (await connection.execute(_LOAD, key._asdict())).first()
    if row is None:
        return None
    place = Place(row.guild_id, row.channel_id, row.place_kind and PlaceKind(row.place_kind))
    return KeptPost(
        key,
        place,
        row.message_id,
        row.tried_at,
        row.changes,
        row.failing_since,
        bool(row.can_wait),
        row.role_id,
    )


async def put(connection: Connection, key: PostKey, place: Place, **values: Any) -> None:
    """Add a post's row, or change its place and the given columns."""
    where = {"channel_id": place.channel_id, "place_kind": place.kind.value}
    await upsert(connection, posts, **key._asdict(), **where, **values)


async def add_once(connection: Connection, key: PostKey, place: Place, send_at: datetime) -> None:
    """Add the row of a post that is to be sent, unless it has one."""
    where = {"channel_id": place.channel_id, "place_kind": place.kind.value}
    await insert_once(connection, posts, **key._asdict(), **where, refresh_at=send_at)


async def note(connection: Connection, key: PostKey, **values: Any) -> None:
    await connection.execute(update(posts).filter_by(**key._asdict()).values(values))


async def drop(connection: Connection, which: ColumnElement[bool]) -> None:
    """Forget posts. Their messages stay as they are."""
    await connection.execute(delete(posts).where(which))


def about(
    kind: str, subjects: Iterable[int] | Query, guild_id: int | None = None
) -> ColumnElement[bool]:
    """A condition that picks the posts of one kind on these subjects, in one server or in all."""
    which = and_(posts.c.kind == kind, posts.c.subject.in_(subjects))
    return which if guild_id is None else which & (posts.c.guild_id == guild_id)


async def request_edit(
    connection: Connection, which: ColumnElement[bool], at: datetime, *, can_wait: bool = False
) -> None:
    """Ask for posts to be edited.

    An edit that is due sooner keeps its time, unless it can wait. Each request that can wait thus
    puts off the last, and a run of them makes one edit.
    """
    is_urgent = posts.c.refresh_at.is_not(None) & posts.c.can_wait.is_not(True)
    is_sooner = is_urgent & (posts.c.refresh_at < at)
    await connection.execute(
        update(posts)
        .where(which)
        .values(
            changes=posts.c.changes + 1,
            refresh_at=case((is_sooner, posts.c.refresh_at), else_=literal(at, Instant)),
            can_wait=~is_urgent if can_wait else None,
        )
    )


async def mark_shown(connection: Connection, shown: KeptPost) -> None:
    """Cancel a post's edit, unless another has been asked for since the post was read."""
    still_due = case((posts.c.changes != shown.changes, posts.c.refresh_at))
    await note(connection, shown.key, refresh_at=still_due, failing_since=None)


@hooks.LATEST_PROVEN_TIME.listen
async def _time_of_latest_post(connection: Connection) -> datetime:
    """When the latest post went out, by Discord's clock, which is in its message's id."""
    latest = await connection.scalar(select(func.max(posts.c.message_id))) or 0
    return _DISCORD_EPOCH + timedelta(milliseconds=latest // SNOWFLAKE_TIME)
