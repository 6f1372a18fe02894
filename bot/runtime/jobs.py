"""Every kind of background work."""

import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from bot.features.daily.posting import Poster
from bot.features.game import upkeep
from bot.features.hunt import posting as hunt_posting
from bot.features.review.idling import IdleJudge
from bot.features.seasons.champion_role import hand_over
from bot.features.tournament import directing
from bot.interactions.app import App
from bot.runtime.settings import Settings
from seabattle.community import champions, crownings, daily_posts, hunt_posts, privacy
from seabattle.community.tournaments import running
from seabattle.hosting.daily_backups import keep_up
from seabattle.sessions import boards, deadlines, hunts, puzzles
from seabattle.sessions.context import Context

HOUR = 3600


class Job(NamedTuple):
    """A kind of work that falls due, and what to do about each piece of it."""

    about: str
    claim: Callable[[Context, int], Awaitable[Sequence[Any]]]
    run: Callable[[Any], Awaitable[None]]
    longest: float = 180
    """Seconds after which a piece that is still running counts as stalled."""


def jobs_of(app: App, settings: Settings) -> list[Job]:
    context, poster = app.context, Poster(app.context, app.channels)
    judge = IdleJudge(app)
    return [
        Job("game", deadlines.claim, partial(upkeep.wake, app)),
        Job("game", boards.claim_outdated, partial(upkeep.repair, app)),
        Job("server", daily_posts.claim_servers, poster.send),
        Job("crowning", crownings.claim, poster.crown),
        Job("server", champions.claim, partial(hand_over, app)),
        Job("post", daily_posts.claim_refreshes, poster.refresh),
        Job("accuracy of game", judge.claim, judge.run),
        Job("hunt", hunts.claim, partial(hunt_posting.wake, app)),
        Job("hunt", hunt_posts.claim_refreshes, partial(hunt_posting.refresh, app)),
        # A first round's 32 games are posted one after another, at the channel's own pace.
        Job("tournament", running.claim, partial(directing.attend_to, app), longest=900),
        hourly("tidying", lambda: privacy.tidy(context, {one.id for one in app.client.guilds})),
        # A start is busy enough without it.
        hourly("next puzzle", lambda: puzzles.make_in_advance(context), first_after=300),
        hourly("backup", lambda: keep_up(context, settings.data_dir, settings.backup_days), 60),
    ]


def hourly(about: str, chore: Callable[[], Awaitable[object]], first_after: float = 0) -> Job:
    """Chores go by the date, so they wait while that is in doubt."""
    due: float | None = None

    async def claim(context: Context, most: int) -> list[str]:
        nonlocal due
        if due is None:
            due = time.monotonic() + first_after
        if time.monotonic() < due or not context.uptime.clock.trusts_the_date:
            return []
        due = time.monotonic() + HOUR
        return ["(hourly)"]

    async def run(key: str) -> None:
        await chore()

    return Job(about, claim, run, longest=HOUR)
