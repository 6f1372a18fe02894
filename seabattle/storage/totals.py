"""Running totals: records against the computer, and duel records with their ratings."""

from datetime import datetime

from sqlalchemy import ColumnElement, case, func, select, update

from seabattle.engine import Level, RuleSet
from seabattle.model import ANONYMOUS, Duelist, Record
from seabattle.model.records import OPPONENTS_TO_ESTABLISH
from seabattle.storage.database import Connection, upsert
from seabattle.storage.games import DUELS
from seabattle.storage.tables import ALL_SERVERS, duelists, games, records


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
            _in_server(guild_id),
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
    """Duels that one member won against another; with a time, only rated ones since then."""
    total = 0
    for side in (0, 1):
        query = select(func.count()).where(
            games.c[f"player_{side}"] == winner,
            games.c[f"player_{1 - side}"] == loser,
            games.c.winner == side,
            games.c.mode.in_(DUELS),
            games.c.shots != "",
            _in_server(guild_id),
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
            .where(_in_server(guild_id), games.c.rule_set == rule_set.value)
            .order_by(games.c.ended_at.desc())
            .limit(length)
        )
        steps += [tuple(row) for row in await connection.execute(query)]
    steps = sorted(steps)[-length:]
    return [steps[0][2] - steps[0][3], *(step[2] for step in steps)] if steps else []


def _in_server(guild_id: int) -> ColumnElement[bool]:
    # The sum keeps the planner off the server's index: a member has far fewer games.
    return games.c.guild_id + 0 == guild_id
