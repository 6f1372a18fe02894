"""Signing a member in to the touch board: a link that works once gives a session that lasts.

Only the hash of a link's code or a session's token is stored. Both are random enough that a fast
hash is safe.
"""

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, delete, select

from seabattle.db.database import Connection, Database, upsert
from seabattle.engine.typed import tidy
from seabattle.language import current_language, phrase
from seabattle.members.tables import passes, watchers
from seabattle.model import NO_GUILD, Member, Place, PlaceKind
from seabattle.model.passes import Pass
from seabattle.model.refusals import NotYours
from seabattle.runtime.context import Context

LINK_LIFE = timedelta(minutes=10)
SESSION_LIFE = timedelta(days=30)
MOST_EACH = 20
"""The links, and the sessions, that a member can have at once. One more ends the oldest."""
NOWHERE = Place(NO_GUILD, 0)

# Crockford's base 32 has no letters that look like digits. 24 of them make 120 bits.
_ALPHABET, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 24
_MISTYPED = str.maketrans("OIL", "011")


_SESSION = select(passes).where(passes.c.digest == bindparam("digest"), ~passes.c.is_link)


class SignedOut(NotYours):
    """A link or a session does not work, or no longer does."""


async def new_link(context: Context, member: Member, place: Place, opens: str) -> str:
    """Store a link for a member, and return its code in groups that are easy to type."""
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    held = Pass(member, place, current_language().code, opens, context.now())
    await _store(context, code, held, LINK_LIFE, is_link=True)
    return "-".join(re.findall("....", code))


async def spend_link(context: Context, code: str, token: str | None) -> tuple[str, Pass]:
    """Swap a link's code for a session's token.

    If the browser has this member's `token` already, that session is renewed, so that their other
    tabs stay signed in.
    """
    digest = digest_of(re.sub(r"[\s-]", "", tidy(code)).upper().translate(_MISTYPED))
    earlier = await _session(context.database, digest_of(token or ""), context.now())
    async with context.database.write() as connection:
        held = await _take_link(connection, digest, context.now())
    if held is None:
        raise SignedOut(
            phrase(
                "That link is used up, or over 10 minutes old. "
                "Tap **Open board** in Discord for a new one."
            )
        )
    if not (token and earlier and earlier.member.id == held.member.id):
        token = secrets.token_urlsafe()
    await _store(context, token, held, SESSION_LIFE, is_link=False)
    return token, held


async def latest_link(context: Context, user_id: int) -> Pass | None:
    """The member's newest unused link, which tells an Activity what they tapped to launch it."""
    async with context.database.read() as connection:
        return await _latest_link(connection, user_id, context.now())


async def new_session(context: Context, held: Pass, life: timedelta) -> str:
    """Sign in a member whom Discord has vouched for, and return the session's token."""
    await _store(context, token := secrets.token_urlsafe(), held, life, is_link=False)
    return token


async def session(context: Context, digest: str) -> Pass:
    """The session with this hash. It is checked afresh for every action."""
    held = await _session(context.database, digest, context.now())
    if held is None:
        raise SignedOut(phrase("Tap **Open board** in Discord to sign in."))
    await context.venue.require_welcome(held.place.guild_id, held.member.id)
    return held


async def sign_out_everywhere(context: Context, user_id: int) -> None:
    async with context.database.write() as connection:
        for rows in (passes, watchers):
            await connection.execute(delete(rows).filter_by(user_id=user_id))


async def place_to_play(context: Context, held: Pass) -> Place:
    """The channel that a member's new game belongs to, or none if they have left its server.

    A session outlasts a kick or a ban, and must not keep its owner in the server's tables.
    """
    place, is_fresh = held.place, context.now() - held.issued_at < LINK_LIFE
    if is_fresh or not place.server_id:
        return place
    return NOWHERE if await context.venue.has_left(place.guild_id, held.member.id) else place


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def _store(
    context: Context, secret: str, held: Pass, life: timedelta, *, is_link: bool
) -> None:
    async with context.database.write() as connection:
        await _keep_newest(connection, held.member.id, MOST_EACH - 1, is_link=is_link)
        await _put(connection, digest_of(secret), held, context.now() + life, is_link=is_link)


async def _put(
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


async def _keep_newest(connection: Connection, user_id: int, most: int, *, is_link: bool) -> None:
    """Delete all but a member's newest links, or all but their newest sessions."""
    own = select(passes.c.digest).filter_by(user_id=user_id, is_link=is_link)
    surplus = list(await connection.scalars(own.order_by(passes.c.issued_at.desc()).offset(most)))
    if surplus:
        await connection.execute(delete(passes).where(passes.c.digest.in_(surplus)))


async def _take_link(connection: Connection, digest: str, now: datetime) -> Pass | None:
    """Delete a link and return it, so that of two people who try it at once only one gets in."""
    statement = delete(passes).filter_by(digest=digest, is_link=True).where(passes.c.until > now)
    row = (await connection.execute(statement.returning(passes))).first()
    return _pass(row._asdict()) if row else None


async def _latest_link(connection: Connection, user_id: int, now: datetime) -> Pass | None:
    query = select(passes).filter_by(user_id=user_id, is_link=True).where(passes.c.until > now)
    row = (await connection.execute(query.order_by(passes.c.issued_at.desc()).limit(1))).first()
    return _pass(row._asdict()) if row else None


async def _session(database: Database, digest: str, now: datetime) -> Pass | None:
    row = await database.row_by_key(_SESSION, {"digest": digest})
    return _pass(row) if row and now < row["until"] else None


def _pass(row: Mapping[str, Any]) -> Pass:
    place = Place(row["guild_id"], row["channel_id"], PlaceKind(row["place_kind"]))
    member = Member(row["user_id"], row["name"])
    return Pass(member, place, row["language"], row["opens"], row["issued_at"])
