"""Storing heartbeats, and the outages found between them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ColumnElement, Integer, Table, delete, select, update

from seabattle.db.database import Connection, upsert
from seabattle.db.due import is_served
from seabattle.db.tables import (
    MemberData,
    Repair,
    key,
    table,
    time_column,
)
from seabattle.model import Outage, Shards
from seabattle.runtime import hooks

# A shard's number means nothing without the number of shards that there were.
heartbeats = table(
    "heartbeats",
    key("shard_count", Integer),
    key("shard", Integer),
    time_column("alive_at", Repair.BY_HOOK, nullable=False),
    member_data=MemberData.NONE,
)

shard_outages = table(
    "outages",
    key("shard_count", Integer),
    key("shard", Integer),
    time_column("since", Repair.BY_HOOK, primary_key=True, autoincrement=False),
    time_column("until", Repair.BY_HOOK, nullable=False),
    member_data=MemberData.NONE,
)

TOUCH_BOARD = -1
"""Stands in place of a server's id, for the times when the touch board had no address."""

# Times when Discord reported one server as unavailable.
server_outages = table(
    "server_outages",
    key("guild_id"),
    time_column("since", Repair.BY_HOOK, primary_key=True, autoincrement=False),
    time_column("until", Repair.BY_HOOK, nullable=False),
    member_data=MemberData.NONE,
)

ShardKey = tuple[int, int]
"""The number of shards, and one shard's number."""


async def beats(connection: Connection) -> dict[ShardKey, datetime]:
    return {(total, shard): at for total, shard, at in await connection.execute(select(heartbeats))}


async def beat(connection: Connection, shards: Iterable[int], now: datetime, total: int) -> None:
    for shard in sorted(shards):
        await upsert(connection, heartbeats, shard_count=total, shard=shard, alive_at=now)


async def add_outage(connection: Connection, shard: int, outage: Outage, total: int) -> None:
    await upsert(connection, shard_outages, shard_count=total, shard=shard, **outage._asdict())


async def add_server_outage(connection: Connection, guild_id: int, outage: Outage) -> None:
    await upsert(connection, server_outages, guild_id=guild_id, **outage._asdict())


async def outages_by_shard(connection: Connection) -> dict[ShardKey, list[Outage]]:
    found = defaultdict(list)
    for total, shard, *span in await connection.execute(select(shard_outages)):
        found[total, shard].append(Outage(*span))
    return dict(found)


async def outages_by_server(connection: Connection) -> dict[int, list[Outage]]:
    found = defaultdict(list)
    for guild_id, *span in await connection.execute(select(server_outages)):
        found[guild_id].append(Outage(*span))
    return dict(found)


async def forget_outages(connection: Connection, before: datetime) -> None:
    for outages in (shard_outages, server_outages):
        await connection.execute(delete(outages).where(outages.c.until < before))


@hooks.CLOCK_PUT_BACK.listen
async def _end_outages(
    connection: Connection, shards: Shards, now: datetime, is_date_sure: bool
) -> None:
    """Cut outages and heartbeats back to now. If that time is really lost, it is recorded again.

    Another process's are left, since its own heartbeat is how it learns that it needs repair.
    """
    for outages, is_own in (
        (shard_outages, _is_of(shard_outages, shards)),
        (server_outages, is_served(server_outages, shards)),
    ):
        await connection.execute(delete(outages).where(is_own, outages.c.since >= now))
        await connection.execute(
            update(outages).where(is_own, outages.c.until > now).values(until=now)
        )
    in_future = update(heartbeats).where(_is_of(heartbeats, shards), heartbeats.c.alive_at > now)
    await connection.execute(in_future.values(alive_at=now))


def _is_of(rows: Table, shards: Shards) -> ColumnElement[bool]:
    """A condition that picks these shards' rows, and any from when there were more or fewer."""
    return rows.c.shard.in_(shards.ids) | (rows.c.shard_count != shards.total)
