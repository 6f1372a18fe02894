"""What a server's admins can do about scores that should not stand. No other server is touched."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import and_, func, literal_column, select, update

from seabattle.db.connections import Query
from seabattle.db.database import Connection
from seabattle.features.daily import crownings, post_keys, puzzles, seasons
from seabattle.features.daily.seasons import UNLIKELY_SHOTS
from seabattle.features.daily.tables import scores
from seabattle.features.standings import champions
from seabattle.language import phrase
from seabattle.members import visibility
from seabattle.members.tables import members
from seabattle.members.visibility import is_shown
from seabattle.model import Member
from seabattle.model.places import ALL_SERVERS
from seabattle.model.refusals import NotNow
from seabattle.posts import posts
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.hooks import ShownMember
from seabattle.servers import presence, zones
from seabattle.times.days import ONE_DAY
from seabattle.times.typed_dates import parse_day


class Score(NamedTuple):
    """A member's score for one daily, as one server records it."""

    member: Member
    day: date
    shots: int
    seconds: int
    struck: bool


class Unlikely(NamedTuple):
    """Very low scores that are still in the tables."""

    latest: list[Score]
    in_all: int


async def day_meant(context: Context, guild_id: int, text: str) -> date:
    async with context.database.read() as connection:
        return parse_day(text, await zones.today_in(context, connection, guild_id))


async def strike(
    context: Context, guild_id: int, user_id: int, day: date | None, *, undo: bool = False
) -> Score:
    """Strike a score from a server's tables, or with `undo` restore it. Returns it as it was.

    With no day, it is the member's latest score, or with `undo` their latest struck one.
    """
    async with context.database.write([user_id]) as connection:
        scores = await _scores_of(connection, guild_id, user_id)
        score = _score_meant(scores, day, undo)
        if score.struck == undo:
            await _set_struck(connection, guild_id, user_id, score.day, not undo)
            await _request_edits(connection, guild_id, {score.day}, context.now())
    return score


async def exclude(context: Context, guild_id: int, user_id: int, *, undo: bool = False) -> bool:
    """Exclude a member from a server's tables, and say whether that changed anything.

    Their results are kept, and count again after `undo` wherever the table is still open.
    """
    async with context.database.write([user_id]) as connection:
        await presence.remember(connection, guild_id)
        await hooks.VISIBILITY_CHANGING.run(connection, user_id, context.now())
        if changed := await visibility.set_excluded(connection, guild_id, user_id, not undo):
            shown = ShownMember(user_id, context.now(), guild_id)
            await hooks.VISIBILITY_CHANGED.run(connection, shown)
    return changed


async def excluded(context: Context, guild_id: int) -> list[int]:
    async with context.database.read() as connection:
        return await visibility.excluded(connection, guild_id)


async def scores_of(context: Context, guild_id: int, user_id: int) -> list[Score]:
    async with context.database.read_slowly() as connection:
        return await _scores_of(connection, guild_id, user_id)


async def unlikely(context: Context, guild_id: int, most: int = 0) -> Unlikely:
    """The latest very low Classic scores still in the tables, and how many there are in all."""
    # A literal, since a database uses the partial index only if the SQL shows the number.
    is_low = scores.c.shots <= literal_column(str(UNLIKELY_SHOTS))
    query = _scores(guild_id).where(
        is_low,
        ~puzzles.is_sonar(scores.c.day),
        scores.c.struck.is_(None),
        scores.c.user_id > 0,
        is_shown(guild_id, scores.c.user_id),
    )
    latest = query.order_by(scores.c.day.desc(), scores.c.user_id).limit(most)
    async with context.database.read_slowly() as connection:
        count = await connection.scalar(select(func.count()).select_from(query.subquery()))
        return Unlikely(await _read(connection, latest), count or 0)


def _score_meant(scores: list[Score], day: date | None, undo: bool) -> Score:
    if not scores:
        raise NotNow(phrase("They have no daily score in this server. Nothing was changed."))
    for score in scores:
        if score.day == day or (day is None and (score.struck or not undo)):
            return score
    if day is None:
        raise NotNow(phrase("None of their scores is struck. Nothing was changed."))
    raise NotNow(
        phrase(
            "They have no score for `{day}` in this server. Their latest is for `{latest}`.",
            day=day,
            latest=scores[0].day,
        )
    )


async def _scores_of(connection: Connection, guild_id: int, user_id: int) -> list[Score]:
    """A member's daily scores in a server, struck or not, latest first."""
    query = _scores(guild_id).where(scores.c.user_id == user_id)
    return sorted(await _read(connection, query), key=lambda one: one.day, reverse=True)


async def _set_struck(
    connection: Connection, guild_id: int, user_id: int, day: date, struck: bool
) -> None:
    score = update(scores).filter_by(guild_id=guild_id, day=day, user_id=user_id)
    await connection.execute(score.values(struck=struck or None))
    await seasons.recount(connection, guild_id, user_id, day)


def _scores(guild_id: int) -> Query:
    member = and_(members.c.guild_id == guild_id, members.c.user_id == scores.c.user_id)
    return (
        select(members.c.name, *scores.c["user_id", "day", "shots", "seconds", "struck"])
        .select_from(scores.outerjoin(members, member))
        .where(scores.c.guild_id == guild_id)
    )


async def _read(connection: Connection, query: Query) -> list[Score]:
    return [
        Score(Member(user_id, name or ""), day, shots, seconds, bool(struck))
        for name, user_id, day, shots, seconds, struck in await connection.execute(query)
    ]


@hooks.VISIBILITY_CHANGED.listen
async def _request_edits_showing(connection: Connection, shown: ShownMember) -> None:
    where = (
        scores.c.guild_id == shown.guild_id if shown.guild_id else scores.c.guild_id != ALL_SERVERS
    )
    query = select(scores.c.guild_id, scores.c.day).where(scores.c.user_id == shown.user_id, where)
    days: dict[int, set[date]] = defaultdict(set)
    for guild_id, day in await connection.execute(query):
        days[guild_id].add(day)
    for guild_id in sorted(days):
        await _request_edits(connection, guild_id, days[guild_id], shown.edit_at, shown.can_wait)


async def _request_edits(
    connection: Connection, guild_id: int, days: set[date], at: datetime, can_wait: bool = False
) -> None:
    """Ask for edits of the posts that show a server's scores on these days.

    A score shows on its day's post and the next, and decides crownings and the champion role.
    """
    shown_on = days | {day + ONE_DAY for day in days}
    shown_on |= await crownings.days_crowning(connection, guild_id, days)
    await posts.request_edit(
        connection, post_keys.on_days(shown_on, guild_id), at, can_wait=can_wait
    )
    await champions.request_check(connection, guild_id, at)
