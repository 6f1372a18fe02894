"""What a member can play just now, from one channel."""

from datetime import date, datetime
from typing import NamedTuple

from seabattle.engine import Level, Rules, RuleSet
from seabattle.features.daily import attempts, daily_scores, puzzles
from seabattle.features.duel import challenges
from seabattle.features.events import event_members, events
from seabattle.features.events.event import Event
from seabattle.features.events.kind import KINDS
from seabattle.members import access, preferences
from seabattle.model import MatchView, Place
from seabattle.play import matches, overview, watching
from seabattle.play.overview import OpenGame
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.local_time import date_in, end_of


class OpenEvent(NamedTuple):
    event: Event
    takes_part: bool
    """Whether the member has joined it or organised it."""


class Home(NamedTuple):
    place: Place
    games: list[OpenGame]
    """The member's open games, the most urgent first."""
    has_played: bool
    rules: Rules
    level: Level
    """This and `rules` are what they last chose from a menu."""
    today: date
    is_sonar_day: bool
    daily: MatchView | None
    """Their go at today's fleet, if they have begun it."""
    streak: int
    challenges: list[MatchView]
    """Other members' open challenges in this channel."""
    events: list[OpenEvent]
    """The events that can be joined, the earliest first."""
    day_ends: datetime


async def look(context: Context, user_id: int, place: Place, *, on_page: bool = False) -> Home:
    """In Discord, the events are this channel's. On the page, they are any the member can see."""
    now, channel_id = context.now(), None if on_page and place.server_id else place.channel_id
    async with context.database.read() as connection:
        today = date_in(zone := await zones.zone_of(connection, place.home_id), now)
        rule_set = await puzzles.rule_set_on(context, connection, today)
        daily_id = await attempts.attempt_id(connection, user_id, today)
        streak, _best = await daily_scores.streaks_of(connection, user_id, today)
        offered = await challenges.open_challenges_in(connection, place, now)
        found = await events.open_in(connection, place.guild_id, channel_id)
        own_ids = await event_members.taken_part_in(connection, user_id, [one.id for one in found])

    async def is_visible(where: Place) -> bool:
        return not on_page or await access.can_see(context, where, user_id, place)

    others = [one.id for one in offered if one.player_0 != user_id]
    return Home(
        place,
        await overview.open_games(context, user_id),
        await overview.has_finished_games(context, user_id),
        *await preferences.usual_game(context, user_id),
        today,
        rule_set is RuleSet.SONAR,
        matches.view_of(await matches.load(context, daily_id), 0) if daily_id else None,
        streak,
        await watching.public_views(context, others if others and await is_visible(place) else ()),
        [
            OpenEvent(one, one.id in own_ids)
            for one in found
            if KINDS[one.kind].is_on_offer(one, now) and await is_visible(one.place)
        ],
        end_of(today, zone),
    )
