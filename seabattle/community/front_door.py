"""What a member can play just now, from one channel."""

from datetime import date
from typing import NamedTuple

from seabattle.community import preferences
from seabattle.engine import Level, Rules
from seabattle.model import Listing, Place
from seabattle.model.events import Event
from seabattle.model.tournaments import Tournament
from seabattle.sessions import daily, overview
from seabattle.sessions.context import Context
from seabattle.sessions.overview import OpenGame
from seabattle.storage import events, games, hunts, tournaments


class Door(NamedTuple):
    waiting: list[OpenGame]
    """The member's games that are waiting for them, the most urgent first."""
    open_games: int
    rules: Rules
    level: Level
    """This and `rules` are what they last chose from a menu."""
    today: date
    challenges: list[Listing]
    """Other members' open challenges. These and all that follow are in this channel."""
    hunts: list[int]
    tournaments: list[Tournament]
    events: list[Event]


async def look(context: Context, user_id: int, place: Place) -> Door:
    own, now = await overview.open_games(context, user_id), context.now()
    usual = await preferences.usual_game(context, user_id)
    async with context.database.read() as connection:
        challenges = await games.open_challenges_in(connection, place, now)
        return Door(
            [one for one in own if one.is_their_turn],
            len(own),
            *usual,
            await daily.today_in(context, connection, place.home_id),
            [one for one in challenges if one.player_0 != user_id and one.message_id],
            await hunts.open_in(connection, place, now),
            await tournaments.open_at(connection, place),
            [one for one in await events.open_in(connection, place.guild_id) if one.place == place],
        )
