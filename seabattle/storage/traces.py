"""Remembering what a limit has counted, after the member whom it counted has deleted their data.

A trace holds no id or name, only a keyed hash that can be checked against a member who returns.
"""

import hmac
from datetime import datetime
from enum import StrEnum

from sqlalchemy import delete, exists, or_, select

from seabattle.model import NO_GUILD
from seabattle.model.tournaments import OPEN_STAGES
from seabattle.storage import installation
from seabattle.storage.database import Connection, insert_once
from seabattle.storage.tables import hunts, tournaments, traces


class Trace(StrEnum):
    """Each says which ids name it, and what its subject is."""

    CHALLENGE = "challenge"
    """The challenger; a challenge that went unplayed."""
    RATED_WIN = "rated-win"
    """The winner, the loser and the server; a duel."""
    TOURNAMENT = "tournament"
    """The organiser and the server; an open tournament."""
    HUNT = "hunt"
    """The starter and the channel; an open hunt."""
    EXCLUSION = "exclusion"
    """The member and the server; nothing."""


async def leave(
    connection: Connection,
    kind: Trace,
    *ids: int,
    subject: int = 0,
    guild_id: int = NO_GUILD,
    until: datetime | None = None,
) -> None:
    """Store a trace.

    With no `until`, it lasts as long as its subject is open, or its server known.
    """
    mark = await _mark(connection, kind, ids)
    await insert_once(
        connection, traces, mark=mark, subject=subject, guild_id=guild_id, until=until
    )


async def subjects(
    connection: Connection, kind: Trace, *ids: int, at: datetime | None = None
) -> list[int]:
    """The subjects of these ids' traces, or with `at`, of those that still count then."""
    query = select(traces.c.subject).filter_by(mark=await _mark(connection, kind, ids))
    return list(await connection.scalars(query.where(traces.c.until > at) if at else query))


async def take(connection: Connection, kind: Trace, *ids: int) -> bool:
    """Delete these ids' traces, and return whether there were any."""
    found = delete(traces).filter_by(mark=await _mark(connection, kind, ids))
    return (await connection.execute(found)).rowcount > 0


async def forget_spent(connection: Connection, now: datetime) -> None:
    subject = traces.c.subject
    is_open = or_(
        exists().where(tournaments.c.id == subject, tournaments.c.stage.in_(OPEN_STAGES)),
        exists().where(hunts.c.id == subject, hunts.c.closed_at.is_(None)),
    )
    has_closed = traces.c.until.is_(None) & (subject != 0) & ~is_open
    await connection.execute(delete(traces).where((traces.c.until <= now) | has_closed))


async def _mark(connection: Connection, kind: Trace, ids: tuple[int, ...]) -> str:
    secret = bytes.fromhex(await installation.get(connection, "secret") or "")
    return hmac.new(secret, f"{kind}:{ids}".encode(), "sha256").hexdigest()
