"""Finding the messages that a change has made wrong, and asking for them to be edited."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import and_, bindparam, or_, select

from seabattle.model.posts import PostKind
from seabattle.model.seasons import Season
from seabattle.storage import champion_roles, events, games, tournaments
from seabattle.storage.crownings import CROWNS
from seabattle.storage.database import Connection
from seabattle.storage.posts import about, edits_due, request_edit
from seabattle.storage.tables import ALL_SERVERS, hunts, posts, scores
from seabattle.times.days import ONE_DAY, oldest_playable


async def of_member(
    connection: Connection,
    user_id: int,
    at: datetime,
    guild_id: int | None = None,
    *,
    can_wait: bool = False,
) -> None:
    """Ask for edits of the posts that show a member's scores, in one server or in all."""
    await events.request_edits_naming(connection, user_id, at)
    where = scores.c.guild_id == guild_id if guild_id else scores.c.guild_id != ALL_SERVERS
    query = select(scores.c.guild_id, scores.c.day).where(scores.c.user_id == user_id, where)
    await of_scores(
        connection,
        [(server, day) for server, day in await connection.execute(query)],
        at,
        can_wait=can_wait,
    )


async def of_scores(
    connection: Connection,
    scored: Collection[tuple[int, date]],
    at: datetime,
    *,
    can_wait: bool = False,
) -> None:
    """Ask for edits of the posts that show these servers' scores on these days.

    A score shows on its day's post and the next, and decides crownings and the champion role.
    """
    if not scored:
        return
    edit = edits_due(at, can_wait=can_wait).where(
        posts.c.guild_id == bindparam("server"),
        posts.c.day.between(bindparam("first"), bindparam("last")),
    )
    edits = [(edit, {(server, day, day + ONE_DAY) for server, day in scored})]
    for span, crowns in CROWNS.items():
        after = {(server, Season.of(span, day).following) for server, day in scored}
        edits.append((edit.where(crowns), {(server, one.first, one.last) for server, one in after}))
    for statement, dates in edits:
        await connection.execute(
            statement,
            [{"server": one, "first": first, "last": last} for one, first, last in sorted(dates)],
        )
    for server in sorted({server for server, _ in scored}):
        await champion_roles.request_check(connection, server, at)


async def of_server(connection: Connection, guild_id: int, now: datetime) -> None:
    """Ask for all of a server's live messages to be drawn again, as when its language changes."""
    for listing in await games.open_in_server(connection, guild_id):
        await games.note(connection, listing.id, redraw_at=now)
    open_hunts = select(hunts.c.id).where(hunts.c.guild_id == guild_id, hunts.c.closed_at.is_(None))
    is_live = or_(posts.c.day >= oldest_playable(now), about(PostKind.HUNT, open_hunts))
    await request_edit(connection, and_(posts.c.guild_id == guild_id, is_live), now)
    await tournaments.wake_all_open_in(connection, guild_id, now)
    for event in await events.open_in(connection, guild_id):
        await events.request_edit(connection, event, now)
