"""Each member's record against the computer, for each rule set and level."""

from typing import NamedTuple

from sqlalchemy import (
    Column,
    Index,
    Integer,
    Text,
    case,
    select,
    update,
)

from seabattle.db.database import Connection, upsert
from seabattle.db.tables import MemberData, key, partial_index, required, table
from seabattle.engine import Level, RuleSet
from seabattle.members.rankings import Ranking
from seabattle.model.places import ALL_SERVERS

records = table(
    "records",
    key("guild_id"),
    key("user_id"),
    key("rule_set", Text),
    key("level", Text),
    required("played", Integer),
    required("won", Integer),
    required("streak", Integer),
    required("best_streak", Integer),
    Column("best_seconds", Integer),
    Column("fewest_shots", Integer),
    Column("strength", Integer),  # The level's rank, set only on the hardest that has a record.
    Index("records_user", "user_id"),
    partial_index(
        "records_order",
        "strength IS NOT NULL",
        *("guild_id", "rule_set", "strength", "fewest_shots", "user_id"),
    ),
    member_data=MemberData.OWN_ROWS,
)


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: int | None = None
    fewest_shots: int | None = None


async def records_of(
    connection: Connection, guild_id: int, user_id: int
) -> dict[tuple[RuleSet, Level], Record]:
    query = select(
        records.c.rule_set, records.c.level, *(records.c[name] for name in Record._fields)
    ).where(records.c.guild_id == guild_id, records.c.user_id == user_id)
    rows = await connection.execute(query)
    return {(RuleSet(rule_set), Level(level)): Record(*rest) for rule_set, level, *rest in rows}


async def save_record(
    connection: Connection, guild_id: int, user_id: int, key: tuple[RuleSet, Level], record: Record
) -> None:
    await upsert(
        connection,
        records,
        guild_id=guild_id,
        user_id=user_id,
        rule_set=key[0].value,
        level=key[1].value,
        **record._asdict(),
    )
    if guild_id != ALL_SERVERS and record.fewest_shots is not None:
        await _mark_hardest(connection, guild_id, user_id, key[0])


def by_record(guild_id: int, rule_set: RuleSet) -> Ranking:
    """Rank by the hardest level beaten without hints, then by the fewest shots at that level."""
    figures = (
        select(*records.c["user_id", "level", "fewest_shots", "best_seconds", "won", "strength"])
        .where(records.c.guild_id == guild_id, records.c.rule_set == rule_set.value)
        .where(records.c.strength.is_not(None))
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.strength.desc(), figures.c.fewest_shots.asc()])


async def _mark_hardest(
    connection: Connection, guild_id: int, user_id: int, rule_set: RuleSet
) -> None:
    """Set `strength` on a member's hardest beaten level only: the record that leaderboards show."""
    key = {"guild_id": guild_id, "user_id": user_id, "rule_set": rule_set.value}
    beaten = select(records.c.level).filter_by(**key).where(records.c.fewest_shots.is_not(None))
    strength, level = max(
        (list(Level).index(Level(one)), one) for one in await connection.scalars(beaten)
    )
    marked = case((records.c.level == level, strength))
    await connection.execute(update(records).filter_by(**key).values(strength=marked))
