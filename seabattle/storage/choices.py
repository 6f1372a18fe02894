"""What each server's managers have chosen."""

from datetime import datetime

from sqlalchemy import or_, select, update

from seabattle.model import ServerChoices
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import servers


async def load(connection: Connection, guild_id: int) -> ServerChoices:
    query = select(*(servers.c[name] for name in ServerChoices._fields))
    row = (await connection.execute(query.where(servers.c.guild_id == guild_id))).first()
    if row is None:
        return ServerChoices()
    channels = tuple(map(int, (row.game_channels or "").split()))
    return ServerChoices(*row)._replace(game_channels=channels, duel_threads=bool(row.duel_threads))


async def save(connection: Connection, guild_id: int, choices: ServerChoices) -> None:
    row = choices._asdict() | {"game_channels": " ".join(map(str, choices.game_channels))}
    await upsert(connection, servers, guild_id=guild_id, **row)


async def claim_role_ping(
    connection: Connection, guild_id: int, now: datetime, quiet_since: datetime
) -> bool:
    """Record a role ping and return True, unless there has been one since `quiet_since`."""
    last = servers.c.role_pinged_at
    # A ping in the future was dated by a wrong clock.
    is_due = or_(last.is_(None), last <= quiet_since, last > now)
    result = await connection.execute(
        update(servers).where(servers.c.guild_id == guild_id, is_due).values(role_pinged_at=now)
    )
    return result.rowcount == 1
