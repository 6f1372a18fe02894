"""Heartbeats, and the outages found between them."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import delete, select

from seabattle.model import Outage
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import heartbeats, outages


async def last_beats(connection: Connection) -> dict[int, datetime]:
    return dict((await connection.execute(select(heartbeats))).all())


async def beat(connection: Connection, shards: Iterable[int], now: datetime) -> None:
    for shard in sorted(shards):
        await upsert(connection, heartbeats, shard=shard, alive_at=now)


async def add_outage(connection: Connection, shard: int, outage: Outage) -> None:
    await upsert(connection, outages, shard=shard, **outage._asdict())


async def outages_of(connection: Connection, shard: int, after: datetime) -> list[Outage]:
    """A shard's outages in order. Those that ended before `after` are forgotten."""
    mine = outages.c.shard == shard
    await connection.execute(delete(outages).where(mine, outages.c.until < after))
    query = select(outages.c.since, outages.c.until).where(mine).order_by(outages.c.since)
    return [Outage(*row) for row in await connection.execute(query)]
