"""Traces, which keep a limit or an exclusion in force after a member has deleted their data.

A trace holds no id or name, only a keyed hash that can be checked against a member who returns.
"""

import hmac
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select

from seabattle.db import installation
from seabattle.db.database import Connection, insert_once
from seabattle.members.tables import traces
from seabattle.model import NO_GUILD


class Trace(NamedTuple):
    """One kind of trace. Its methods take the ids that fill its template."""

    template: str
    """The text that is hashed. Stored hashes depend on it, so it never changes."""

    async def leave(
        self,
        connection: Connection,
        *ids: object,
        subject: int = 0,
        guild_id: int = NO_GUILD,
        until: datetime | None = None,
    ) -> None:
        """Store a trace. With no `until`, it lasts until its feature or its server deletes it."""
        mark = await self._mark(connection, ids)
        await insert_once(
            connection, traces, mark=mark, subject=subject, guild_id=guild_id, until=until
        )

    async def subjects(
        self, connection: Connection, *ids: object, at: datetime | None = None
    ) -> list[int]:
        """The subjects of these ids' traces, or with `at`, of those that still count then."""
        query = select(traces.c.subject).filter_by(mark=await self._mark(connection, ids))
        return list(await connection.scalars(query.where(traces.c.until > at) if at else query))

    async def take(self, connection: Connection, *ids: object) -> bool:
        """Delete these ids' traces, and return whether there were any."""
        found = delete(traces).filter_by(mark=await self._mark(connection, ids))
        return (await connection.execute(found)).rowcount > 0

    async def _mark(self, connection: Connection, ids: tuple[object, ...]) -> str:
        secret = bytes.fromhex(await installation.get(connection, "secret") or "")
        return hmac.new(secret, self.template.format(*ids).encode(), "sha256").hexdigest()
