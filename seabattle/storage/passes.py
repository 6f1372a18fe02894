"""Links and sessions of the touch board, by the hash of their secret, and who may watch what."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, delete, select

from seabattle.model import Member, Place, PlaceKind
from seabattle.model.passes import Pass
from seabattle.storage.database import Connection, Database, upsert
from seabattle.storage.tables import passes, watchers

_SESSION = select(passes).where(passes.c.digest == bindparam("digest"), ~passes.c.is_link)


async def put(
    connection: Connection, digest: str, held: Pass, until: datetime, *, is_link: bool
) -> None:
    await upsert(
        connection,
        passes,
        digest=digest,
        is_link=is_link,
        user_id=held.member.id,
        name=held.member.name,
        **held.place._asdict(),
        place_kind=held.place.kind.value,
        language=held.language,
        opens=held.opens,
        issued_at=held.issued_at,
        until=until,
    )


async def keep_newest(connection: Connection, user_id: int, most: int, *, is_link: bool) -> None:
    """Delete all but a member's newest links, or all but their newest sessions."""
    own = select(passes.c.digest).filter_by(user_id=user_id, is_link=is_link)
    surplus = list(await connection.scalars(own.order_by(passes.c.issued_at.desc()).offset(most)))
    if surplus:
        await connection.execute(delete(passes).where(passes.c.digest.in_(surplus)))


async def take_link(connection: Connection, digest: str, now: datetime) -> Pass | None:
    """Delete a link and return it, so that of two people who try it at once only one gets in."""
    statement = delete(passes).filter_by(digest=digest, is_link=True).where(passes.c.until > now)
    row = (await connection.execute(statement.returning(passes))).first()
    return _pass(row._asdict()) if row else None


async def latest_link(connection: Connection, user_id: int, now: datetime) -> Pass | None:
    query = select(passes).filter_by(user_id=user_id, is_link=True).where(passes.c.until > now)
    row = (await connection.execute(query.order_by(passes.c.issued_at.desc()).limit(1))).first()
    return _pass(row._asdict()) if row else None


async def session(database: Database, digest: str, now: datetime) -> Pass | None:
    row = await database.row_by_key(_SESSION, {"digest": digest})
    return _pass(row) if row and now < row["until"] else None


async def forget_member(connection: Connection, user_id: int) -> None:
    for table in (passes, watchers):
        await connection.execute(delete(table).filter_by(user_id=user_id))


async def forget_expired(connection: Connection, now: datetime) -> None:
    for table in (passes, watchers):
        await connection.execute(delete(table).where(table.c.until <= now))


async def let_watch(
    connection: Connection, user_id: int, subject: str, guild_id: int, until: datetime
) -> None:
    row = {"user_id": user_id, "subject": subject, "guild_id": guild_id, "until": until}
    await upsert(connection, watchers, **row)


async def may_watch_any(
    connection: Connection, user_id: int, subjects: Collection[str], now: datetime
) -> bool:
    query = select(watchers.c.subject).filter_by(user_id=user_id)
    allowed = query.where(watchers.c.subject.in_(subjects), watchers.c.until > now)
    return (await connection.execute(allowed)).first() is not None


def _pass(row: Mapping[str, Any]) -> Pass:
    place = Place(row["guild_id"], row["channel_id"], PlaceKind(row["place_kind"]))
    member = Member(row["user_id"], row["name"])
    return Pass(member, place, row["language"], row["opens"], row["issued_at"])
