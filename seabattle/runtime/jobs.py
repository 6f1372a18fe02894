"""Declaring background work. The scheduler runs every job that is declared here."""

import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Column

from seabattle.db import due
from seabattle.db.tables import Repair
from seabattle.runtime.context import Context, PerContext

HOUR = 3600
STALL_SECONDS = 3
"""A shared database that takes this long to answer has held up other processes' players too."""

Work = TypeVar("Work", bound=Callable[..., Awaitable[object]])


class Job(NamedTuple):
    """A kind of work that falls due, and what to do about each piece of it."""

    about: str
    claim: Callable[[Context, int], Awaitable[Sequence[Any]]]
    """Returns the keys of up to so many pieces that are due, for this process alone."""
    run: Callable[[Context, Any], Awaitable[object]]
    longest: float = 180
    """Seconds after which a piece that is still running counts as stalled."""
    column: Column[datetime] | None = None


JOBS: list[Job] = []


def when_due(column: Column[datetime], about: str, longest: float = 180) -> Callable[[Work], Work]:
    """Have a function called with the context and a row's key, when its time in a column comes.

    The function must set the next time, or clear it. Until it does, it is called again every
    `due.LEASE`, so it must be safe to repeat.
    """
    goes_by_date = column.info["repair"] is Repair.TO_NOW_IF_DATE_IS_SURE

    async def claim(context: Context, most: int) -> list[tuple[Any, ...]]:
        if goes_by_date and not context.uptime.clock.trusts_the_date:
            return []
        began, database = time.perf_counter(), context.database
        claimed = await due.claim(database, column, context.uptime.serving, context.now(), most)
        if database.is_shared and time.perf_counter() - began > STALL_SECONDS:
            context.uptime.interrupt()
        return claimed

    def declare(work: Work) -> Work:
        JOBS.append(Job(about, claim, lambda context, key: work(context, *key), longest, column))
        return work

    return declare


def hourly(
    about: str, chore: Callable[[Context], Awaitable[object]], first_after: float = 0
) -> Job:
    """A job that does a chore each hour, except just after the clock has jumped ahead."""
    next_at = PerContext(lambda: time.monotonic() + first_after)

    async def claim(context: Context, most: int) -> list[str]:
        if next_at.of(context) > time.monotonic() or not context.uptime.clock.trusts_the_date:
            return []
        next_at.set(context, time.monotonic() + HOUR)
        return ["(hourly)"]

    return Job(about, claim, lambda context, _: chore(context), longest=HOUR)
