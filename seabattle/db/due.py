"""Claiming timed work. Each piece is a row with a due time, and only one process gets it."""

from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Table,
    bindparam,
    func,
    select,
    true,
    update,
)
from sqlalchemy.sql import Executable

from seabattle.db.connections import Query
from seabattle.db.database import Database
from seabattle.model import Shards
from seabattle.model.places import SNOWFLAKE_TIME

LEASE = timedelta(seconds=20)
"""A claim puts the row's time off by this much. Work that a crash cuts short comes again."""


def is_served(table: Table, shards: Shards) -> ColumnElement[bool]:
    """Whether a row's server is on one of these shards."""
    if len(shards.ids) == shards.total:
        return true()
    created = table.c.guild_id.op("/", return_type=BigInteger)(SNOWFLAKE_TIME)
    return (created % shards.total).in_(sorted(shards.ids))


async def columns_due(
    database: Database, columns: tuple[Column[datetime], ...], now: datetime
) -> set[Column[datetime]]:
    """Find which of these columns hold a time that has come, in one query of their indexes."""
    row = await database.row_by_key(_earliest(columns), {}) or {}
    return {column for column, at in zip(columns, row.values(), strict=True) if at and at <= now}


async def claim(
    database: Database, column: Column[datetime], shards: Shards, now: datetime, limit: int
) -> list[tuple[Any, ...]]:
    """Claim up to `limit` due rows for this process alone, and return their keys, oldest first."""
    async with database.read() as connection:
        due = (await connection.execute(_due(column, shards), {"now": now, "most": limit})).all()
    if not due:
        return []
    claimed = []
    async with database.write() as connection:
        for key in due:
            names = {f"key_{index}": value for index, value in enumerate(key)}
            result = await connection.execute(
                _put_off(column), {"now": now, column.name: now + LEASE, **names}
            )
            if result.rowcount == 1:
                claimed.append(tuple(key))
    return claimed


@cache
def _earliest(columns: tuple[Column[datetime], ...]) -> Query:
    each = (select(func.min(column)).where(column.is_not(None)) for column in columns)
    return select(*(one.label(f"at_{index}") for index, one in enumerate(each)))


@lru_cache(maxsize=32)
def _due(column: Column[datetime], shards: Shards) -> Executable:
    return (
        select(*column.table.primary_key)
        .where(column <= bindparam("now"), is_served(column.table, shards))
        .order_by(column)
        .limit(bindparam("most"))
    )


@cache
def _put_off(column: Column[datetime]) -> Executable:
    keys = (key == bindparam(f"key_{index}") for index, key in enumerate(column.table.primary_key))
    return update(column.table).where(column <= bindparam("now"), *keys)
