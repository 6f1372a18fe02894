"""Each member's duel record and rating, in each server and rule set."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    Text,
    false,
    func,
    select,
    update,
)

from seabattle.db.database import Connection, upsert
from seabattle.db.tables import (
    MemberData,
    count,
    key,
    required,
    sparse,
    table,
    time_column,
)
from seabattle.engine import RuleSet
from seabattle.features.duel.glicko import Rating
from seabattle.members.rankings import Ranking
from seabattle.members.traces import Trace
from seabattle.model import ANONYMOUS
from seabattle.play.games import ended_since
from seabattle.play.mode import duel_modes
from seabattle.play.tables import HAD_SHOTS, games, in_server_by_member
from seabattle.runtime import hooks
from seabattle.times.days import ONE_DAY

MIN_RATED_SHOTS = 8
"""The fewest shots, by both sides together, in a rated duel. Grid's shortest win takes nine."""
MAX_RATED_WINS_A_DAY = 3
"""How many wins over the same member are rated, in one server in 24 hours."""
OPPONENTS_TO_ESTABLISH = 3
"""A rating earned against fewer different members ranks below the rest."""
RATING_PERIOD = timedelta(days=7)
"""Glicko-2's period. It only sets how fast an idle rating grows uncertain.

Each duel is rated as soon as it ends.
"""


RATED_WIN = Trace("rated-win:({}, {}, {})")
"""The winner, loser and server of a rated duel, one of whose players has deleted their data."""


duelists = table(
    "duelists",
    key("guild_id"),
    key("user_id"),
    key("rule_set", Text),
    required("played", Integer),
    required("won", Integer),
    required("rating", Double),
    required("deviation", Double),
    required("volatility", Double),
    time_column("rated_at"),
    count("rated_played"),
    count("rated_won"),
    Column("established", Boolean, nullable=False, server_default=false()),
    Index("duelists_user", "user_id"),
    sparse(
        "duelists_order", "guild_id", "rule_set", "established", "rating", "user_id", "rated_at"
    ),
    member_data=MemberData.OWN_ROWS,
)


class Duelist(NamedTuple):
    played: int
    won: int
    rating: float
    deviation: float
    volatility: float
    rated_at: datetime | None


async def duelist_of(connection: Connection, guild_id: int, user_id: int) -> dict[RuleSet, Duelist]:
    query = select(duelists.c.rule_set, *(duelists.c[name] for name in Duelist._fields)).where(
        duelists.c.guild_id == guild_id, duelists.c.user_id == user_id
    )
    return {
        RuleSet(rule_set): Duelist(*rest) for rule_set, *rest in await connection.execute(query)
    }


async def save_duelist(
    connection: Connection, guild_id: int, user_id: int, rule_set: RuleSet, duelist: Duelist
) -> None:
    await upsert(
        connection,
        duelists,
        guild_id=guild_id,
        user_id=user_id,
        rule_set=rule_set.value,
        **duelist._asdict(),
    )


async def count_rated_duel(
    connection: Connection, guild_id: int, user_id: int, rule_set: RuleSet, *, won: bool
) -> None:
    await connection.execute(
        update(duelists)
        .where(duelists.c.guild_id == guild_id, duelists.c.user_id == user_id)
        .where(duelists.c.rule_set == rule_set.value)
        .values(rated_played=duelists.c.rated_played + 1, rated_won=duelists.c.rated_won + int(won))
    )


async def note_opponent(
    connection: Connection, guild_id: int, user_id: int, rule_set: RuleSet, opponent: int
) -> None:
    """Mark a rating as established, if this duel brings it to enough different opponents."""
    key = {"guild_id": guild_id, "user_id": user_id, "rule_set": rule_set.value}
    if await connection.scalar(select(duelists.c.established).filter_by(**key)):
        return
    met = {opponent}
    for side in (0, 1):
        query = select(games.c[f"player_{1 - side}"]).where(
            games.c[f"player_{side}"] == user_id,
            games.c[f"rating_{side}"].is_not(None),
            games.c.rule_set == rule_set.value,
            in_server_by_member(guild_id),
        )
        met.update(await connection.scalars(query.distinct()))
    # An opponent who deleted their data may be one of the others, come back.
    if len(met - {ANONYMOUS}) >= OPPONENTS_TO_ESTABLISH:
        await connection.execute(update(duelists).filter_by(**key).values(established=True))


async def wins_over(
    connection: Connection,
    guild_id: int,
    winner: int,
    loser: int,
    rated_since: datetime | None = None,
) -> int:
    """Duels that one member won against another; with a time, only rated ones since then.

    Those between servers are left out, since the count would tell who was behind a ship's name.
    """
    total = 0
    for side in (0, 1):
        query = select(func.count()).where(
            games.c[f"player_{side}"] == winner,
            games.c[f"player_{1 - side}"] == loser,
            games.c.winner == side,
            games.c.mode.in_(duel_modes()),
            HAD_SHOTS,
            in_server_by_member(guild_id),
            games.c.rated | games.c.second_guild_id.is_(None),
        )
        if rated_since:
            query = query.where(games.c.ended_at > rated_since, games.c.rating_0.is_not(None))
        total += (await connection.execute(query)).scalar_one()
    return total


async def rating_history(
    connection: Connection, guild_id: int, user_id: int, rule_set: RuleSet, length: int
) -> list[float]:
    """The rating before a member's latest rated duels, then after each of them."""
    steps = []
    for side in (0, 1):
        rating, change = games.c[f"rating_{side}"], games.c[f"change_{side}"]
        query = (
            select(games.c.ended_at, games.c.id, rating, change)
            .where(games.c[f"player_{side}"] == user_id, rating.is_not(None))
            .where(in_server_by_member(guild_id), games.c.rule_set == rule_set.value)
            .order_by(games.c.ended_at.desc())
            .limit(length)
        )
        steps += [tuple(row) for row in await connection.execute(query)]
    steps = sorted(steps)[-length:]
    return [steps[0][2] - steps[0][3], *(step[2] for step in steps)] if steps else []


def rating_of(duelist: Duelist, now: datetime) -> Rating:
    """The rating as it stands now, less certain for the time since the last rated duel."""
    idle = max(now - (duelist.rated_at or now), timedelta())
    rating = Rating(duelist.rating, duelist.deviation, duelist.volatility)
    return rating.rested(idle / RATING_PERIOD)


def by_rating(guild_id: int, rule_set: RuleSet) -> Ranking:
    """Rank by duel rating. Ratings earned against too few different opponents come last."""
    figures = (
        select(
            *duelists.c["user_id", "rating", "deviation", "volatility", "rated_at", "established"],
            duelists.c.rated_played.label("played"),
            duelists.c.rated_won.label("won"),
        )
        .where(duelists.c.guild_id == guild_id, duelists.c.rule_set == rule_set.value)
        .where(duelists.c.rated_at.is_not(None))
        .subquery()
    )
    established, rating = figures.c.established.desc(), figures.c.rating
    return Ranking(
        guild_id, figures, [established, func.round(rating).desc()], [established, rating.desc()]
    )


@hooks.MEMBER_DELETING.listen
async def _leave_traces(connection: Connection, user_id: int, now: datetime) -> None:
    for row in await ended_since(connection, user_id, now - ONE_DAY):
        seated = row.player_0, row.player_1
        if row.rating_0 is not None and ANONYMOUS not in seated:
            pair, until = (seated[row.winner], seated[1 - row.winner]), row.ended_at + ONE_DAY
            await RATED_WIN.leave(connection, *pair, row.guild_id, subject=row.id, until=until)
