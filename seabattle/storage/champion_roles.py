"""Who has been given a server's champion role, and when that is next checked."""

from datetime import datetime

from sqlalchemy import delete, select, update

from seabattle.model import RoleHolder
from seabattle.storage.database import Connection, insert_once
from seabattle.storage.tables import role_holders, servers


async def holders(connection: Connection, **key: int) -> set[RoleHolder]:
    """By `guild_id` or by `user_id`."""
    return {
        RoleHolder(*row) for row in await connection.execute(select(role_holders).filter_by(**key))
    }


async def add(connection: Connection, holder: RoleHolder) -> None:
    await insert_once(connection, role_holders, **holder._asdict())


async def remove(connection: Connection, holder: RoleHolder) -> None:
    await connection.execute(delete(role_holders).filter_by(**holder._asdict()))


async def request_check(connection: Connection, guild_id: int, at: datetime) -> None:
    """Does nothing in a server that has no champion role."""
    await connection.execute(
        update(servers)
        .where(servers.c.guild_id == guild_id, servers.c.champion_role_id.is_not(None))
        .values(champion_at=at)
    )


async def next_check(connection: Connection, guild_id: int) -> datetime | None:
    query = select(servers.c.champion_at).where(servers.c.guild_id == guild_id)
    at: datetime | None = await connection.scalar(query)
    return at


async def move_check(
    connection: Connection, guild_id: int, was: datetime | None, to: datetime | None
) -> None:
    """Unless another check has been asked for in the meantime."""
    await connection.execute(
        update(servers)
        .where(servers.c.guild_id == guild_id, servers.c.champion_at == was)
        .values(champion_at=to)
    )
