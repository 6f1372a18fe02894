"""Where a member hid their ships in finished games against the computer."""

from contextlib import suppress
from datetime import datetime

from sqlalchemy import bindparam, select

from seabattle.engine import Fleet, Refusal, Rules, parse_fleet
from seabattle.model import Mode
from seabattle.storage.database import Connection
from seabattle.storage.tables import games

# The index games_results holds just these rows in this order, however many others there are.
LATEST = (
    select(games.c.fleet_0)
    .where(
        games.c.player_0 == bindparam("user"),
        games.c.mode == Mode.COMPUTER.value,
        games.c.rule_set == bindparam("rule_set"),
        games.c.ended_at <= bindparam("until"),
        games.c.winner.is_not(None),
    )
    .order_by(games.c.ended_at.desc(), games.c.id.desc())
    .limit(bindparam("most"))
)


async def latest(
    connection: Connection, user_id: int, rules: Rules, until: datetime, most: int
) -> list[Fleet]:
    """A member's last `most` fleets in this rule set, oldest first, from results up to `until`."""
    values = {"user": user_id, "rule_set": rules.rule_set.value, "until": until, "most": most}
    fleets = []
    for text in await connection.scalars(LATEST, values):
        # One damaged row must not stop every later game.
        with suppress(Refusal):
            fleets.append(parse_fleet(text, rules))
    return fleets[::-1]
