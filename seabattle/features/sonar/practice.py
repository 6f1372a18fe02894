"""A member's practice game of Sonar, and whether they still need telling how it works."""

from dataclasses import replace
from random import Random

from sqlalchemy import exists, select

from seabattle.ai import fair_fleet
from seabattle.ai.sonar.dealing import SONAR_LEVELS
from seabattle.engine import SONAR, Level, RuleSet
from seabattle.features.sonar import PRACTICE
from seabattle.language import phrase
from seabattle.model import Member, Place
from seabattle.model.refusals import NotNow
from seabattle.play import games, lobby, matches
from seabattle.play.mode import Unranked
from seabattle.play.tables import games as games_table
from seabattle.runtime.context import Context


class Practice(Unranked):
    name = PRACTICE


async def begin(context: Context, member: Member, place: Place, level: Level | None) -> int:
    """Begin or resume a member's one practice game, and return its id.

    One at another level gives way to it. With no level, any is resumed, and a new one is Easy.
    """
    if level and level not in SONAR_LEVELS:
        raise NotNow(phrase("Sonar has three levels: Easy, Medium and Hard. Choose one of those."))
    rng = Random(context.token())
    fleet = await context.turn_workers.run(fair_fleet, rng, level or Level.EASY)
    async with context.database.write([member.id]) as connection:
        for one in await games.open_alone(connection, member.id, PRACTICE):
            if old := await lobby.readable(context, connection, one.id):
                if level in (None, old.level):
                    return old.id
                await matches.withdraw(context, connection, old)
        await lobby.require_room(connection, member.id)
        new = lobby.new_attempt(context, PRACTICE, member, place, SONAR, fleet)
        new = matches.in_battle(replace(new, level=level or Level.EASY), context.now())
        return (await matches.add(context, connection, new)).id


async def is_new_to_sonar(context: Context, user_id: int) -> bool:
    """Whether a member has yet to sink a Sonar fleet, in any kind of game."""
    rows = games_table.c
    has_finished = exists().where(
        rows.player_0 == user_id, rows.rule_set == RuleSet.SONAR.value, rows.winner.is_not(None)
    )
    async with context.database.read() as connection:
        return not await connection.scalar(select(has_finished))
