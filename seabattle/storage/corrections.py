"""Asking for the edits that follow when scores leave a server's tables, or come back."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import bindparam, select, update

from seabattle.model.days import ONE_DAY
from seabattle.model.seasons import Season
from seabattle.storage import champion_roles
from seabattle.storage.crownings import CROWNS
from seabattle.storage.database import Connection
from seabattle.storage.tables import ALL_SERVERS, posts, scores


async def of_member(
    connection: Connection, user_id: int, at: datetime, guild_id: int | None = None
) -> None:
    """For all of a member's scores, in one server or in every one."""
    where = scores.c.guild_id == guild_id if guild_id else scores.c.guild_id != ALL_SERVERS
    query = select(scores.c.guild_id, scores.c.day).where(scores.c.user_id == user_id, where)
    await of_scores(
        connection, [(server, day) for server, day in await connection.execute(query)], at
    )


async def of_scores(
    connection: Connection, scored: Collection[tuple[int, date]], at: datetime
) -> None:
    """A score shows on its day's post and the next, and decides crownings and the role."""
    if not scored:
        return
    edit = update(posts).where(
        posts.c.guild_id == bindparam("server"),
        posts.c.day.between(bindparam("first"), bindparam("last")),
    )
    edits = [(edit, {(server, day, day + ONE_DAY) for server, day in scored})]
    for span, crowns in CROWNS.items():
        after = {(server, Season.of(span, day).following) for server, day in scored}
        edits.append((edit.where(crowns), {(server, one.first, one.last) for server, one in after}))
    for statement, dates in edits:
        await connection.execute(
            statement.values(refresh_at=at),
            [{"server": one, "first": first, "last": last} for one, first, last in sorted(dates)],
        )
    for server in sorted({server for server, _ in scored}):
        await champion_roles.request_check(connection, server, at)
