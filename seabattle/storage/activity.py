"""What a server's members have been playing lately."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import func, select

from seabattle.model import Mode
from seabattle.storage.database import Connection
from seabattle.storage.games import DUELS
from seabattle.storage.tables import games, scores

_MOST_GAMES = 500
"""How many of a server's latest games are looked at, so that a busy one costs no more."""


async def players_lately(connection: Connection, guild_id: int, since: datetime) -> dict[str, int]:
    """How many members have played for each leaderboard since a time, by the leaderboard's name."""
    latest = (
        select(*games.c["mode", "rule_set", "rated", "player_0", "player_1"])
        .where(games.c.guild_id == guild_id, games.c.ended_at > since, games.c.winner.is_not(None))
        .order_by(games.c.ended_at.desc())
        .limit(_MOST_GAMES)
    )
    found: dict[str, set[int]] = defaultdict(set)
    for mode, rule_set, rated, one, other in await connection.execute(latest):
        if mode == Mode.COMPUTER:
            found[f"{rule_set}-records"].add(one)
        elif mode in DUELS and rated:
            found[f"{rule_set}-ratings"] |= {one, other}
    scorers = select(scores.c.user_id).distinct().where(scores.c.guild_id == guild_id)
    scorers = scorers.where(scores.c.day >= since.date()).limit(2 * _MOST_GAMES)
    daily = await connection.scalar(select(func.count()).select_from(scorers.subquery()))
    counts = {"month": daily or 0} | {name: len(members) for name, members in found.items()}
    return {name: count for name, count in counts.items() if count}
