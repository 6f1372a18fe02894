"""A server's choices about where games are played, whom a challenge calls, and its language."""

from datetime import timedelta
from typing import Any

from seabattle.model import ServerChoices
from seabattle.sessions.context import Context
from seabattle.storage import choices, corrections

BETWEEN_ROLE_PINGS = timedelta(minutes=30)


async def of(context: Context, server_id: int | None) -> ServerChoices:
    """A server's choices, or outside servers, the defaults."""
    if server_id is None:
        return ServerChoices()
    async with context.database.read() as connection:
        return await choices.load(connection, server_id)


async def change(context: Context, server_id: int, **changes: Any) -> ServerChoices:
    async with context.database.write() as connection:
        changed = (await choices.load(connection, server_id))._replace(**changes)
        await choices.save(connection, server_id, changed)
        if "language" in changes:
            await corrections.of_server(connection, server_id, context.now())
    return changed


async def language_of(context: Context, server_id: int | None) -> str | None:
    return (await of(context, server_id)).language


async def may_ping_role(context: Context, server_id: int) -> bool:
    """Claim the challenge role's ping. After one True, it is False for `BETWEEN_ROLE_PINGS`."""
    now = context.now()
    async with context.database.write() as connection:
        return await choices.claim_role_ping(connection, server_id, now, now - BETWEEN_ROLE_PINGS)
