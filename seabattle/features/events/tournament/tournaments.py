"""Loading and storing a tournament's bracket."""

from typing import Any

from sqlalchemy import select

from seabattle.db.database import Connection, insert_once, upsert
from seabattle.features.duel.ratings import duelists
from seabattle.features.events import event_members, events
from seabattle.features.events.event import Event
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.features.events.tournament.brackets import Spot
from seabattle.features.events.tournament.tables import pairings, tournaments
from seabattle.features.events.tournament.tournament import Fixture, Tournament
from seabattle.model import Ending, Place
from seabattle.play.tables import HAD_SHOTS, games
from seabattle.posts import posts
from seabattle.runtime.context import Context


async def load(context: Context, tournament_id: int) -> Tournament:
    async with context.database.read() as connection:
        return await load_in(context, connection, tournament_id)


async def load_in(context: Context, connection: Connection, tournament_id: int) -> Tournament:
    event = await events.load_in(context, connection, tournament_id, TOURNAMENT)
    own = (await connection.execute(select(tournaments).filter_by(event_id=event.id))).first()
    fixtures, winners = await _pairings(connection, event.id, event.place)
    news = await posts.load(connection, event.news_key)
    organiser = await event_members.organiser(connection, event)
    return Tournament(
        **vars(event),
        size=own.size if own else 0,
        blocked_since=own.blocked_since if own else None,
        unanswered=bool(own and own.unanswered),
        news_sent=news is not None and news.message_id is not None,
        organiser=organiser.member if organiser else None,
        entrants=tuple(await event_members.joined(connection, event)),
        fixtures=fixtures,
        winners=winners,
    )


async def note(connection: Connection, event: Event, **values: Any) -> None:
    await upsert(
        connection, tournaments, event_id=event.id, guild_id=event.place.guild_id, **values
    )


async def _pairings(
    connection: Connection, tournament_id: int, home: Place
) -> tuple[dict[Spot, Fixture], dict[Spot, int]]:
    of_game = (games.c.channel_id, games.c.message_id, games.c.ending, games.c.winner.label("side"))
    query = (
        select(pairings, *of_game, games.c.quiet, HAD_SHOTS.label("has_shots"))
        .outerjoin(games, games.c.id == pairings.c.game_id)
        .where(pairings.c.event_id == tournament_id)
        .order_by(pairings.c.round_of.desc(), pairings.c.slot)
    )
    fixtures, winners = {}, {}
    for row in await connection.execute(query):
        spot = Spot(row.round_of, row.slot)
        if row.game_id:
            # A game whose row has gone counts as void.
            ending = Ending.VOIDED if row.channel_id is None else row.ending
            place = Place(home.guild_id, row.channel_id or home.channel_id)
            fixtures[spot] = Fixture(
                row.game_id,
                place,
                row.message_id,
                ending,
                row.side,
                bool(row.has_shots),
                bool(row.quiet),
            )
        if row.winner is not None:
            winners[spot] = row.winner
    return fixtures, winners


def _pairing(tournament: Tournament, spot: Spot) -> dict[str, int]:
    return {"event_id": tournament.id, "guild_id": tournament.place.guild_id} | spot._asdict()


async def add_game(
    connection: Connection, tournament: Tournament, spot: Spot, game_id: int
) -> bool:
    """Give a pairing its game. Returns False, writing nothing, if the pairing has a row already."""
    return await insert_once(connection, pairings, **_pairing(tournament, spot), game_id=game_id)


async def set_winner(connection: Connection, tournament: Tournament, spot: Spot, seed: int) -> None:
    await upsert(connection, pairings, **_pairing(tournament, spot), winner=seed)


async def ratings_of(connection: Connection, tournament: Tournament) -> dict[int, float]:
    """The entrants' ratings in its server and rule set, by member id, for those who have one."""
    query = select(duelists.c.user_id, duelists.c.rating).where(
        duelists.c.guild_id == tournament.place.guild_id,
        duelists.c.user_id.in_([one.member.id for one in tournament.entrants]),
        duelists.c.rule_set == tournament.rules.rule_set.value,
    )
    return dict((await connection.execute(query)).all())
