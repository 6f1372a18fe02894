"""What a waiting fleet and an invitation have in common: a game with an empty second seat."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import delete, text

from seabattle.db.database import Connection
from seabattle.engine import Rules, rules_for
from seabattle.features.duel import challenges
from seabattle.features.private_duel import FOUND, INVITED
from seabattle.members import preferences
from seabattle.model import Listing, Member, Pace, Phase, Place, Seat, Terms
from seabattle.model.match import Match
from seabattle.play import games, matches
from seabattle.play.tables import games as games_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context

OPEN_FOR = timedelta(weeks=1)


async def usual_rules(context: Context, user_id: int) -> Rules:
    """The rules that a member last chose, without Salvo, in which nobody can fire ahead."""
    rules, _level = await preferences.usual_game(context, user_id)
    return rules_for(rules.rule_set, rules.touching) if rules.salvo else rules


def new_offer(context: Context, mode: str, member: Member, place: Place, rules: Rules) -> Match:
    """A game that waits for its second player. It is not yet stored."""
    seats, terms = (Seat(*member), Seat()), Terms(rules, Pace.DAILY, rated=False)
    duel = challenges.duel_between(context, seats, place, terms, context.rng.randrange(2))
    offer = replace(duel, mode=mode, phase=Phase.OFFERED)
    return matches.next_step(offer, None, context.now(), by=0)


async def open_offers(connection: Connection, user_id: int, mode: str) -> list[Listing]:
    own = await games.open_of(connection, user_id)
    return [one for one in own if (one.mode, one.phase) == (mode, Phase.OFFERED)]


@hooks.TIDYING.listen
async def _forget_untaken(connection: Connection, now: datetime) -> None:
    """Delete offers that nobody took, a week after they closed."""
    rows = games_table.c
    # Spelt out, since a database uses the index of such games only if it can see the words.
    untaken = text(f"mode IN ('{FOUND}', '{INVITED}') AND player_1 IS NULL")
    await connection.execute(delete(games_table).where(untaken, rows.ended_at < now - OPEN_FOR))
