"""Who has been given a server's champion role, and when that is next checked."""

from datetime import datetime

from sqlalchemy import delete, select, update

from seabattle.model import RoleHolder
from seabattle.storage.database import Connection, insert_once
from seabattle.storage.tables import role_holders, servers


async def holders(connection: Connection, **key: int) -> set[RoleHolder]:
    """The recorded holders of champion roles, filtered by `guild_id` or by `user_id`."""
    return {
        RoleHolder(*row) for row in await connection.execute(select(role_holders).filter_by(**key))
    }


async def add(connection: Connection, holder: RoleHolder) -> None:
    await insert_once(connection, role_holders, **holder._asdict())


async def remove(connection: Connection, holder: RoleHolder) -> None:
    await connection.execute(delete(role_holders).filter_by(**holder._asdict()))


async def request_check(connection: Connection, guild_id: int, at: datetime) -> None:
    """Schedule a check of who holds a server's champion role, if it has one."""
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
    """Reschedule a server's check, unless it has been rescheduled since `was` was read."""
    await connection.execute(
        update(servers)
        .where(servers.c.guild_id == guild_id, servers.c.champion_at == was)
        .values(champion_at=to)
    )
