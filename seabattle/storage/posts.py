"""Every post's row: where the post is, and when it next needs sending or editing."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Update, and_, case, delete, literal, select, update

from seabattle.model import Place, PlaceKind
from seabattle.model.posts import KeptPost, PostKey, PostKind
from seabattle.storage.database import Connection, insert_once, upsert
from seabattle.storage.drivers.connections import Query
from seabattle.storage.tables import Instant, posts


async def load(connection: Connection, key: PostKey) -> KeptPost | None:
    row = (await connection.execute(select(posts).filter_by(**key._asdict()))).first()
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
    await upsert(connection, posts, **key._asdict(), day=key.day, **where, **values)


async def add_once(connection: Connection, key: PostKey, place: Place, send_at: datetime) -> None:
    """Add the row of a post that is to be sent, unless it has one."""
    where = {"channel_id": place.channel_id, "place_kind": place.kind.value}
    await insert_once(connection, posts, **key._asdict(), **where, refresh_at=send_at)


async def note(connection: Connection, key: PostKey, **values: Any) -> None:
    await connection.execute(update(posts).filter_by(**key._asdict()).values(values))


async def drop(connection: Connection, kind: PostKind, subject: int) -> None:
    await connection.execute(delete(posts).where(about(kind, [subject])))


def about(kind: PostKind, subjects: Iterable[int] | Query) -> ColumnElement[bool]:
    """A condition that picks the posts of these hunts, or of these tournaments."""
    return and_(posts.c.kind == kind.value, posts.c.subject.in_(subjects))


def edits_due(at: datetime, *, can_wait: bool = False) -> Update:
    """A statement that asks for posts to be edited.

    An edit that is due sooner keeps its time, unless it can wait. Each request that can wait thus
    puts off the last, and a run of them makes one edit.
    """
    is_urgent = posts.c.refresh_at.is_not(None) & posts.c.can_wait.is_not(True)
    return update(posts).values(
        changes=posts.c.changes + 1,
        refresh_at=case(
            (is_urgent & (posts.c.refresh_at < at), posts.c.refresh_at), else_=literal(at, Instant)
        ),
        can_wait=~is_urgent if can_wait else None,
    )


async def request_edit(
    connection: Connection, which: ColumnElement[bool], at: datetime, *, can_wait: bool = False
) -> None:
    await connection.execute(edits_due(at, can_wait=can_wait).where(which))


async def mark_shown(connection: Connection, shown: KeptPost) -> None:
    """Cancel a post's edit, unless another has been asked for since the post was read."""
    still_due = case((posts.c.changes != shown.changes, posts.c.refresh_at))
    await note(connection, shown.key, refresh_at=still_due, failing_since=None)


async def forget_erased(connection: Connection) -> None:
    """Forget the messages that have been blanked."""
    await connection.execute(delete(posts).filter_by(kind=PostKind.ERASED.value, refresh_at=None))
