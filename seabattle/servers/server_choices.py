"""A server's choices about where games are played, whom a challenge calls, and its language."""

from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import or_, select, update

from seabattle.db.database import Connection, upsert
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.servers.tables import servers

BETWEEN_ROLE_PINGS = timedelta(minutes=30)


class ServerChoices(NamedTuple):
    game_channels: tuple[int, ...] = ()
    """The channels for public games, their threads included. Empty means anywhere."""
    duel_threads: bool = False
    challenge_role_id: int | None = None
    """The role that an open challenge pings."""
    language: str | None = None
    """The language of public messages. None means English."""
    champion_role_id: int | None = None
    """The role given to the latest month's winner."""


async def of(context: Context, server_id: int | None) -> ServerChoices:
    """A server's choices, or outside servers, the defaults."""
    if server_id is None:
        return ServerChoices()
    async with context.database.read() as connection:
        return await load_choices(connection, server_id)


async def change(context: Context, server_id: int, **changes: Any) -> ServerChoices:
    async with context.database.write() as connection:
        changed = (await load_choices(connection, server_id))._replace(**changes)
        await save(connection, server_id, changed)
        if "language" in changes:
            await hooks.SERVER_LANGUAGE_CHANGED.run(connection, server_id, context.now())
    return changed


async def language_of(context: Context, server_id: int | None) -> str | None:
    return (await of(context, server_id)).language


async def claim_role_ping(context: Context, server_id: int) -> bool:
    """Record a ping of the challenge role and return True, unless the last one is too recent."""
    now, last = context.now(), servers.c.role_pinged_at
    # A ping in the future was dated by a wrong clock.
    is_due = or_(last.is_(None), last <= now - BETWEEN_ROLE_PINGS, last > now)
    claim = update(servers).filter_by(guild_id=server_id).where(is_due).values(role_pinged_at=now)
    async with context.database.write() as connection:
        return (await connection.execute(claim)).rowcount == 1


async def load_choices(connection: Connection, guild_id: int) -> ServerChoices:
    query = select(*(servers.c[name] for name in ServerChoices._fields))
    row = (await connection.execute(query.where(servers.c.guild_id == guild_id))).first()
    if row is None:
        return ServerChoices()
    channels = tuple(map(int, (row.game_channels or "").split()))
    return ServerChoices(*row)._replace(game_channels=channels, duel_threads=bool(row.duel_threads))


async def save(connection: Connection, guild_id: int, choices: ServerChoices) -> None:
    row = choices._asdict() | {"game_channels": " ".join(map(str, choices.game_channels))}
    await upsert(connection, servers, guild_id=guild_id, **row)
