"""Repairing stored times that lie in the future because the clock has been put back.

Each column of times declares its `Repair`. It may be the new time that is wrong, so nothing here
takes time from a player or deletes a result.
"""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Table, type_coerce, update

from seabattle.db.database import Connection
from seabattle.db.due import is_served
from seabattle.db.tables import Repair, columns_with
from seabattle.model import Shards
from seabattle.runtime import hooks

_CLOCK_SKEW = timedelta(minutes=1)


async def repair(connection: Connection, shards: Shards, now: datetime) -> None:
    proven = await hooks.LATEST_PROVEN_TIME.run(connection)
    is_date_sure = all(now + _CLOCK_SKEW > one for one in proven)
    for column in columns_with(repair=Repair.RESTART_TIMER):
        timers = column.table
        is_running = timers.c.wake_at.is_not(None) & is_served(timers, shards)
        restart = update(timers).where(is_running, column > now)
        await connection.execute(restart.values(restarted_timer(timers, now)))
    to_now = columns_with(repair=Repair.TO_NOW)
    if is_date_sure:
        to_now += columns_with(repair=Repair.TO_NOW_IF_DATE_IS_SURE)
    for column in to_now:
        in_future = update(column.table).where(column > now, is_served(column.table, shards))
        await connection.execute(in_future.values({column: now}))
    await hooks.CLOCK_PUT_BACK.run(connection, shards, now, is_date_sure)


def restarted_timer(timers: Table, now: datetime) -> dict[str, Any]:
    """The values that start a row's timer now, with the time that it had left."""
    left = in_milliseconds(timers.c.deadline) - in_milliseconds(timers.c.timer_since)
    return {"timer_since": now, "deadline": left + round(now.timestamp() * 1000), "wake_at": now}


def in_milliseconds(column: ColumnElement[datetime]) -> ColumnElement[int]:
    """A column of times as the numbers that it stores, so that SQL can do sums on them."""
    return type_coerce(column, BigInteger)
