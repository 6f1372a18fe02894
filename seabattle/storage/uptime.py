"""Heartbeats, and the outages found between them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import delete, select

from seabattle.model import Outage, Shards
from seabattle.storage.database import Connection, upsert
from seabattle.storage.due import is_served
from seabattle.storage.tables import heartbeats, outages, server_outages

ShardKey = tuple[int, int]
"""The number of shards, and one shard's number."""


async def beats(connection: Connection) -> dict[ShardKey, datetime]:
    return {(total, shard): at for total, shard, at in await connection.execute(select(heartbeats))}


async def beat(
    connection: Connection, shards: Iterable[int], now: datetime, total: int = 1
) -> None:
    for shard in sorted(shards):
        await upsert(connection, heartbeats, shard_count=total, shard=shard, alive_at=now)


async def add_outage(connection: Connection, shard: int, outage: Outage, total: int = 1) -> None:
    await upsert(connection, outages, shard_count=total, shard=shard, **outage._asdict())


async def add_server_outage(connection: Connection, guild_id: int, outage: Outage) -> None:
    await upsert(connection, server_outages, guild_id=guild_id, **outage._asdict())


async def shard_outages(connection: Connection) -> dict[ShardKey, list[Outage]]:
    found = defaultdict(list)
    for total, shard, *span in await connection.execute(select(outages)):
        found[total, shard].append(Outage(*span))
    return dict(found)


async def outages_by_server(connection: Connection, shards: Shards) -> dict[int, list[Outage]]:
    found = defaultdict(list)
    query = select(server_outages).where(is_served(server_outages, shards))
    for guild_id, *span in await connection.execute(query):
        found[guild_id].append(Outage(*span))
    return dict(found)


async def forget_outages(connection: Connection, before: datetime) -> None:
    for table in (outages, server_outages):
        await connection.execute(delete(table).where(table.c.until < before))
