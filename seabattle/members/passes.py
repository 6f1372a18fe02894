"""Signing a member in to the touch board: a link that works once gives a session that lasts.

Only the hash of a link's code or a session's token is stored. Both are random enough that a fast
hash is safe.
"""

import hashlib
import re
import secrets
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, delete, func, select

from seabattle.db.database import Connection, Database, upsert
from seabattle.engine.typed import tidy
from seabattle.language import current_language, phrase
from seabattle.members import access, tickets
from seabattle.members.tables import passes, watchers
from seabattle.model import NO_GUILD, Member, Place, PlaceKind, Shards, Subject
from seabattle.model.passes import Pass
from seabattle.model.refusals import NotYours
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.feed import in_batches

LINK_LIFE = timedelta(minutes=10)
SESSION_LIFE = timedelta(days=30)
LAUNCH_LIFE = timedelta(days=1)
MOST_EACH = 20
"""The links, and the sessions, that a member can have at once. One more ends the oldest."""
NOWHERE = Place(NO_GUILD, 0)

# Crockford's base 32 has no letters that look like digits. 24 of them make 120 bits.
_ALPHABET, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 24
_CHECK_LENGTH = 4
"""Characters that follow a code and tell a mistyped one from one that was used."""
_MISTYPED = str.maketrans("OIL", "011")


_LAUNCH = "launch "
"""How a launch's key begins. No hash does, so a launch can never be spent as a link."""

_SESSION = select(passes).where(passes.c.digest == bindparam("digest"), ~passes.c.is_link)
_SESSION_END = _SESSION.with_only_columns(passes.c.user_id, passes.c.until)


class SignedOut(NotYours):
    """A link or a session does not work, or no longer does."""


async def new_link(context: Context, member: Member, place: Place, opens: str) -> str:
    """Store a link for a member, and return its code in groups that are easy to type."""
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    code += _check_characters(context, code)
    held = Pass(member, place, current_language().code, opens, context.now())
    async with context.database.write() as connection:
        await _keep_newest(connection, member.id, MOST_EACH - 1, is_link=True)
        await _put(connection, digest_of(code), held, context.now() + LINK_LIFE, is_link=True)
    return "-".join(re.findall("....", code))


async def spend_link(context: Context, typed: str, token: str | None) -> tuple[str, Pass]:
    """Swap a link, or its code, for a session's token.

    If the browser has this member's `token` already, that session is renewed, so that their other
    tabs stay signed in.
    """
    code = _read_code(typed)
    earlier = await _session(context.database, digest_of(token or ""), context.now())
    if code[_CODE_LENGTH:] != _check_characters(context, code[:_CODE_LENGTH]):
        raise SignedOut(phrase("That code is wrong. Check it, or paste the whole link."))
    async with context.database.write() as connection:
        held = await _take_link(connection, digest_of(code), context.now())
        if held is None:
            raise SignedOut(
                phrase(
                    "That link is used up, or over 10 minutes old. "
                    "Tap **Open board** in Discord for a new one."
                )
            )
        if not (token and earlier and earlier.member.id == held.member.id):
            token = secrets.token_urlsafe()
        await _put_session(connection, token, held, context.now(), SESSION_LIFE)
    return token, held


async def new_session(context: Context, held: Pass, life: timedelta, token: str = "") -> str:
    """Sign in someone whom Discord or an invitation has vouched for, and return the token."""
    token = token or secrets.token_urlsafe()
    async with context.database.write() as connection:
        await _put_session(connection, token, held, context.now(), life)
    return token


async def session(context: Context, digest: str, *offered_tickets: str) -> Pass:
    """The session with this hash, with the name and place of the first ticket that is its own."""
    if (held := await _session(context.database, digest, context.now())) is None:
        raise _signed_out()
    held = next(filter(None, (tickets.apply(context, one, held) for one in offered_tickets)), held)
    await context.venue.require_welcome(held.place.guild_id, held.member.id)
    return held


async def require_signed_in(context: Context, digest: str, place: Place) -> None:
    """Check a page's session afresh, as is done for every action."""
    row = await context.database.row_by_key(_SESSION_END, {"digest": digest})
    if row is None or row["until"] <= context.now():
        raise _signed_out()
    await context.venue.require_welcome(place.guild_id, row["user_id"])


async def note_launch(
    context: Context, instance: str, member: Member, place: Place, opens: str
) -> None:
    """Record what a member launched an Activity for, both for them and for those who join it."""
    held = Pass(member, place, current_language().code, opens, now := context.now())
    async with context.database.write() as connection:
        for key in (_launch_key(instance, member.id), _launch_key(instance, None)):
            await _put(connection, key, held, now + LAUNCH_LIFE, is_link=True)
    context.feed.announce(Subject.member(member.id), _version_at(now))


async def launch_of(context: Context, instance: str, user_id: int | None = None) -> Pass | None:
    """A member's latest launch of a running Activity, or without a member, anyone's."""
    query = select(passes).filter_by(digest=_launch_key(instance, user_id))
    async with context.database.read() as connection:
        row = (await connection.execute(query.where(passes.c.until > context.now()))).first()
    return _pass(row._asdict()) if row else None


@hooks.CHANGED_ELSEWHERE.listen
async def _latest_launches(
    connection: Connection, watched: Collection[Subject], shards: Shards, now: datetime
) -> dict[Subject, int]:
    query = select(passes.c.user_id, func.max(passes.c.issued_at)).group_by(passes.c.user_id)
    query, found = query.where(passes.c.digest.startswith(_LAUNCH)), {}
    for ids in in_batches(one.id for one in watched if one.is_member):
        for user_id, moment in await connection.execute(query.where(passes.c.user_id.in_(ids))):
            found[Subject.member(user_id)] = _version_at(moment)
    return found


async def sign_out_everywhere(context: Context, user_id: int) -> None:
    async with context.database.write() as connection:
        for rows in (passes, watchers):
            await connection.execute(delete(rows).filter_by(user_id=user_id))


async def place_to_play(context: Context, held: Pass) -> Place:
    """The channel that a member's new game belongs to, or none if they can no longer see it.

    A session outlasts a kick or a ban, and must not keep its owner in the server's tables.
    """
    is_shut_out = await access.is_shut_out(context, held.place, held.member.id)
    return NOWHERE if is_shut_out else held.place


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _read_code(typed: str) -> str:
    """The code in what was typed or pasted, which may be a whole link."""
    code = tidy(typed).rpartition("#")[2].partition("/")[0]
    return re.sub(r"[\W_]", "", code).upper().translate(_MISTYPED)


def _check_characters(context: Context, code: str) -> str:
    mark = context.sign(f"link {code}")
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in mark[:_CHECK_LENGTH])


def _launch_key(instance: str, user_id: int | None) -> str:
    return _LAUNCH + digest_of(f"{instance} {user_id}")


def _version_at(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def _signed_out() -> SignedOut:
    return SignedOut(phrase("Tap **Open board** in Discord to sign in."))


async def _put_session(
    connection: Connection, token: str, held: Pass, now: datetime, life: timedelta
) -> None:
    """Store a session. Tabs from any server share it, so it gets no name, place or subject."""
    bare = Pass(Member(held.member.id, ""), NOWHERE, held.language, "", now)
    await _keep_newest(connection, held.member.id, MOST_EACH - 1, is_link=False)
    await _put(connection, digest_of(token), bare, now + life, is_link=False)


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


async def _session(database: Database, digest: str, now: datetime) -> Pass | None:
    row = await database.row_by_key(_SESSION, {"digest": digest})
    return _pass(row) if row and now < row["until"] else None


def _pass(row: Mapping[str, Any]) -> Pass:
    place = Place(row["guild_id"], row["channel_id"], PlaceKind(row["place_kind"]))
    member = Member(row["user_id"], row["name"])
    return Pass(member, place, row["language"], row["opens"], row["issued_at"])
