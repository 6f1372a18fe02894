"""What a member can play just now, from one channel."""

from datetime import date
from typing import NamedTuple

from seabattle.engine import Level, Rules
from seabattle.features.duel import challenges
from seabattle.features.events import events
from seabattle.features.events.event import Event
from seabattle.features.events.kind import KINDS
from seabattle.members import preferences
from seabattle.model import Listing, Place
from seabattle.play import overview
from seabattle.play.overview import OpenGame
from seabattle.runtime.context import Context
from seabattle.servers import zones


class Home(NamedTuple):
    waiting: list[OpenGame]
    """The member's games that are waiting for them, the most urgent first."""
    open_games: int
    rules: Rules
    level: Level
    """This and `rules` are what they last chose from a menu."""
    today: date
    challenges: list[Listing]
    """Other members' open challenges in this channel."""
    events: list[Event]
    """The events that can be joined in this channel, the earliest first."""


async def look(context: Context, user_id: int, place: Place) -> Home:
    own, now = await overview.open_games(context, user_id), context.now()
    usual = await preferences.usual_game(context, user_id)
    async with context.database.read() as connection:
        offered = await challenges.open_challenges_in(connection, place, now)
        here = await events.open_in(connection, place.guild_id, place.channel_id)
        return Home(
            [one for one in own if one.is_their_turn],
            len(own),
            *usual,
            await zones.today_in(context, connection, place.home_id),
            [one for one in offered if one.player_0 != user_id and one.message_id],
            [one for one in here if KINDS[one.kind].is_on_offer(one, now)],
        )
