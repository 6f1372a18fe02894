"""Copying a whole database between SQLite and PostgreSQL, and proving that it all arrived."""

import hashlib
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from sqlalchemy import MetaData, Table, delete, func, insert, inspect, select, text

from seabattle.db.database import Connection
from seabattle.db.engines import describe
from seabattle.db.formats import VERSION_TABLE, format_of, upgrade
from seabattle.model import StorageProblem

Progress = Callable[[str, int, int], None]
"""A callback that takes a table's name, the rows copied so far, and the rows in all."""

_BATCH = 2000
_FILLED_BY_STARTING = ("installation", "heartbeats", "outages")


async def copy(
    source: Connection, target: Connection, progress: Progress | None = None
) -> dict[str, int]:
    """Fill an unused database, inside the callers' transactions. Returns rows by table.

    Tables are reflected, so a source in an older format is copied in that format.
    """
    version = await format_of(source)
    if version is None:
        raise StorageProblem(f"{describe(source.engine.url)} is empty: there is nothing to copy.")
    if await format_of(target) not in (None, version):
        raise StorageProblem(f"{describe(target.engine.url)} has another format. Use an empty one.")
    await upgrade(target, version)
    # A PostgreSQL database may be shared with other programs, but a SQLite file is all ours.
    file = source if source.dialect.name == "sqlite" else target
    names = set(await file.run_sync(lambda sync: inspect(sync).get_table_names())) - {VERSION_TABLE}
    originals, copies = await _tables(source, names), await _tables(target, names)
    counts = {}
    for name in originals.keys() & copies.keys():
        if name in _FILLED_BY_STARTING:
            await target.execute(delete(copies[name]))
        elif await _count(target, copies[name]):
            raise StorageProblem(
                f"{describe(target.engine.url)} already holds {name}. Use an empty database."
            )
        counts[name] = await _count(source, originals[name])
    for name in sorted(counts):
        done = digest = 0
        async for rows in _batches(source, originals[name]):
            await target.execute(insert(copies[name]), list(rows))
            done, digest = done + len(rows), digest + _digest(rows)
            if progress:
                progress(name, done, counts[name])
        if digest != sum([_digest(rows) async for rows in _batches(target, copies[name])]):
            raise StorageProblem(f"The copy of {name} differs from the original; nothing was kept.")
    await _copy_id_counter(source, target)
    return counts


async def _tables(connection: Connection, names: set[str]) -> dict[str, Table]:
    found = MetaData()
    await connection.run_sync(lambda sync: found.reflect(sync, only=lambda name, _: name in names))
    return dict(found.tables)


async def _count(connection: Connection, table: Table) -> int:
    return (await connection.execute(select(func.count()).select_from(table))).scalar_one()


async def _batches(connection: Connection, table: Table) -> AsyncIterator[list[dict[str, Any]]]:
    async with connection.stream(select(table)) as result:
        async for rows in result.partitions(_BATCH):
            yield [row._asdict() for row in rows]


def _digest(rows: Sequence[dict[str, Any]]) -> int:
    """A checksum of rows. It ignores their order, which may differ between the two databases."""
    texts = (repr([row[name] for name in sorted(row)]).encode() for row in rows)
    return sum(int.from_bytes(hashlib.sha256(row).digest()) for row in texts)


async def _copy_id_counter(source: Connection, target: Connection) -> None:
    """Copy the counter of game ids, so that no new game takes an id that old buttons carry."""
    if source.dialect.name == "sqlite":
        last = await source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'games'"))
    else:
        last = await source.scalar(text("SELECT last_value FROM games_id_seq"))
    if last and target.dialect.name == "sqlite":
        await target.execute(text("DELETE FROM sqlite_sequence WHERE name = 'games'"))
        await target.execute(text("INSERT INTO sqlite_sequence VALUES ('games', :n)"), {"n": last})
    elif last:
        await target.execute(text("SELECT setval('games_id_seq', :n)"), {"n": last})
