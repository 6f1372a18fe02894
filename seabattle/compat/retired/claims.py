from collections.abc import Awaitable, Callable
from datetime import date, datetime
from typing import Any

from sqlalchemy import Column

from seabattle.model.posts import PostKind
from seabattle.sessions.context import Context
from seabattle.storage import due


def _claiming(
    column: Column[datetime], kind: PostKind | None = None
) -> Callable[[Context, int], Awaitable[list[Any]]]:
    async def claim(context: Context, limit: int) -> list[Any]:
        shards = context.uptime.serving
        keys = await due.claim(context.database, column, shards, context.now(), limit)
        if kind is PostKind.DAILY:
            return [(guild_id, date.fromordinal(day)) for of, day, guild_id in keys if of == kind]
        return [key[1] for key in keys if key[0] == kind] if kind else [key[0] for key in keys]

    return claim


deadlines, boards, servers = map(_claiming, (due.DEADLINES, due.REDRAWS, due.POSTS))
champions, hunts, tournaments = map(_claiming, (due.CHAMPIONS, due.HUNTS, due.TOURNAMENTS))
crownings = _claiming(due.CROWNINGS, PostKind.DAILY)
daily_posts = _claiming(due.REFRESHES, PostKind.DAILY)
hunt_posts = _claiming(due.REFRESHES, PostKind.HUNT)
