"""Every kind of background work."""

import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Column

from seabattle.coaching import accuracy
from seabattle.community import crownings, daily_posts, privacy, streak_reminders
from seabattle.community.events import nights, pairing, raids, records
from seabattle.community.hunts import hunting
from seabattle.community.tournaments import running
from seabattle.model.events import EventKind
from seabattle.model.posts import PostKey
from seabattle.sessions import holding, puzzles
from seabattle.sessions.context import Context
from seabattle.storage import due

HOUR = 3600


class Job(NamedTuple):
    """A kind of work that falls due, and what to do about each piece of it."""

    about: str
    claim: Callable[[Context, int], Awaitable[Sequence[Any]]]
    run: Callable[[Any], Awaitable[object]]
    longest: float = 180
    """Seconds after which a piece that is still running counts as stalled."""


def jobs_of(context: Context) -> list[Job]:
    def show_post(*key: Any) -> Awaitable[None]:
        return context.venue.show_post(PostKey(*key))

    def crown(*key: Any) -> Awaitable[None]:
        return crownings.crown(context, PostKey(*key))

    def move_role(guild_id: int) -> Awaitable[None]:
        return context.venue.move_champion_role(guild_id)

    async def advance_event(event_id: int) -> None:
        event = await records.load(context, event_id)
        if event.kind is EventKind.RAID:
            await raids.advance(context, event_id)
        else:
            await pairing.advance(context, event)

    remind = partial(streak_reminders.send_if_due, context)
    judge = _IdleJudge(context)
    return [
        _when_due("game", due.DEADLINES, partial(holding.keep_time, context)),
        _when_due("game", due.REDRAWS, partial(holding.show, context)),
        _when_due("server", due.POSTS, partial(daily_posts.send_if_due, context)),
        _when_due("post", due.REFRESHES, show_post),
        _when_due("crowning", due.CROWNINGS, crown, goes_by_date=True),
        _when_due("server", due.CHAMPIONS, move_role, goes_by_date=True),
        _when_due("server", due.REMINDERS, remind, goes_by_date=True),
        _when_due("event", due.EVENTS, advance_event),
        _when_due("night", due.NIGHTS, partial(nights.advance, context), goes_by_date=True),
        _when_due("hunt", due.HUNTS, partial(hunting.close_if_due, context)),
        # A first round's 32 games are posted one after another, at the channel's own pace.
        _when_due(
            "tournament", due.TOURNAMENTS, partial(running.advance_tournament, context)
        )._replace(longest=900),
        Job("accuracy of game", judge.claim, judge.run),
        hourly("tidying", lambda: privacy.tidy(context, context.venue.server_ids())),
        # Delayed, since the bot is busy enough just after a start.
        hourly("next puzzle", lambda: puzzles.make_in_advance(context), first_after=300),
    ]


def _when_due(
    about: str,
    column: Column[datetime],
    work: Callable[..., Awaitable[object]],
    *,
    goes_by_date: bool = False,
) -> Job:
    """A job that calls `work` with the key of each row whose time in this column has come."""

    async def claim(context: Context, most: int) -> list[tuple[Any, ...]]:
        if goes_by_date and not context.uptime.clock.trusts_the_date:
            return []
        return await due.claim(
            context.database, column, context.uptime.serving, context.now(), most
        )

    return Job(about, claim, lambda key: work(*key))


def hourly(about: str, chore: Callable[[], Awaitable[object]], first_after: float = 0) -> Job:
    """A job that does a chore each hour, except just after the clock has jumped ahead."""
    next_at: float | None = None

    async def claim(context: Context, most: int) -> list[str]:
        nonlocal next_at
        if next_at is None:
            next_at = time.monotonic() + first_after
        if time.monotonic() < next_at or not context.uptime.clock.trusts_the_date:
            return []
        next_at = time.monotonic() + HOUR
        return ["(hourly)"]

    return Job(about, claim, lambda _: chore(), longest=HOUR)


class _IdleJudge:
    """Works out finished games' accuracy while the bot is idle, one at a time. Any tap stops it."""

    def __init__(self, context: Context) -> None:
        self._lull, self._context = context.lull, context
        self._is_judging = False

    async def claim(self, context: Context, most: int) -> list[int]:
        self._lull.watch()
        if self._is_judging or not self._lull.is_long:
            return []
        match_id = await accuracy.next_to_judge(context)
        return [match_id] if match_id else []

    async def run(self, match_id: int) -> None:
        self._is_judging = True
        try:
            await accuracy.judge(self._context, match_id, self._stop_unless_idle)
        finally:
            self._is_judging = False

    def _stop_unless_idle(self) -> None:
        if not self._lull.is_long:
            raise accuracy.Disturbed
