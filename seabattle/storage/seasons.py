"""Members' totals for each week and month, and the titles that follow from them."""

from datetime import date

from sqlalchemy import delete, exists, select

from seabattle.model.seasons import Season, Span, points_for, total_of
from seabattle.storage.database import Connection, distinct_days, upsert
from seabattle.storage.standings import is_shown
from seabattle.storage.tables import puzzles, scores, season_points


async def recount(connection: Connection, guild_id: int, user_id: int, day: date) -> None:
    """Bring a member's totals for a day's week and month into line with their scores."""
    seasons = [Season.of(span, day) for span in Span]
    first, last = min(one.first for one in seasons), max(one.last for one in seasons)
    query = (
        select(scores.c.day, scores.c.shots, puzzles.c.par)
        .join(puzzles, puzzles.c.day == scores.c.day)
        .where(scores.c.user_id == user_id, scores.c.guild_id == guild_id)
        .where(scores.c.day.between(first, last), scores.c.struck.is_(None))
    )
    played = (await connection.execute(query)).all()
    for season in seasons:
        key = {
            "guild_id": guild_id,
            "span": season.span.value,
            "first_day": season.first,
            "user_id": user_id,
        }
        if days := [one for one in played if season.first <= one.day <= season.last]:
            points = total_of((points_for(one.shots, round(one.par)) for one in days), season.span)
            shots = sum(one.shots for one in days)
            await upsert(
                connection, season_points, **key, points=points, days=len(days), shots=shots
            )
        else:
            await connection.execute(delete(season_points).filter_by(**key))


async def played(connection: Connection, guild_id: int, span: Span) -> list[Season]:
    """The weeks or months in which anyone has scored in a server, latest first."""
    own = season_points.c.guild_id == guild_id, season_points.c.span == span.value
    days = await distinct_days(connection, season_points.c.first_day, *own)
    return [Season(span, day) for day in sorted(days, reverse=True)]


async def led_by(connection: Connection, guild_id: int, user_id: int) -> list[Season]:
    """The seasons in which nobody has more points than this member, latest first."""
    own, other = season_points.alias(), season_points.alias()
    is_beaten = exists().where(
        *(other.c[name] == own.c[name] for name in ("guild_id", "span", "first_day")),
        other.c.points > own.c.points,
        is_shown(guild_id, other.c.user_id),
    )
    query = (
        select(own.c.span, own.c.first_day)
        .where(own.c.user_id == user_id, own.c.guild_id == guild_id)
        .where(is_shown(guild_id, own.c.user_id), ~is_beaten)
        .order_by(own.c.first_day.desc())
    )
    return [Season(Span(span), first) for span, first in await connection.execute(query)]
