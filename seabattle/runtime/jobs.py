"""Declaring background work. The scheduler runs every job that is declared here."""

import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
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
        shards = context.uptime.serving
        with _noticing_a_stall(context):
            return await due.claim(context.database, column, shards, context.now(), most)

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


async def worth_claiming(context: Context, jobs: Collection[Job]) -> list[Job]:
    """Leave out the jobs whose column has nothing due, which is nearly always all of them."""
    columns = tuple(job.column for job in jobs if job.column is not None)
    with _noticing_a_stall(context):
        found = await due.columns_due(context.database, columns, context.now())
    return [job for job in jobs if job.column is None or job.column in found]


@contextmanager
def _noticing_a_stall(context: Context) -> Iterator[None]:
    began = time.perf_counter()
    yield
    if context.database.is_shared and time.perf_counter() - began > STALL_SECONDS:
        context.uptime.interrupt()
