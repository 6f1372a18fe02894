"""One member's record: against the computer, in duels and in the daily."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from seabattle.engine import Level, RuleSet
from seabattle.features.computer import records
from seabattle.features.computer.records import Record
from seabattle.features.daily import daily_scores, seasons
from seabattle.features.daily.daily_scores import Spread
from seabattle.features.daily.seasons import Season
from seabattle.features.duel import ratings
from seabattle.features.duel.glicko import Rating
from seabattle.features.duel.ratings import rating_of
from seabattle.features.events import event_members
from seabattle.features.events.arena import ARENA
from seabattle.members import preferences
from seabattle.model import NO_GUILD
from seabattle.model.places import ALL_SERVERS
from seabattle.play import overview
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue
from seabattle.servers import zones
from seabattle.times.local_time import date_in

GRAPHED_DUELS = 100
STATS_QUEUE = JobQueue(most=100, most_each=1)


class DuelRecord(NamedTuple):
    played: int
    won: int
    rating: Rating | None
    history: list[float]


@dataclass(frozen=True)
class Stats:
    computer: dict[tuple[RuleSet, Level], Record]
    """Records against the computer, across all servers, as the daily's figures are."""
    duels: dict[RuleSet, DuelRecord]
    """Duel records in this server."""
    head_to_head: tuple[int, int] | None
    """The viewer's wins over this member, and this member's over the viewer."""
    dailies: dict[RuleSet, Spread]
    """For each rule set that the member has finished a day of."""
    streak: int
    best_streak: int
    in_server: bool
    """Whether these were asked for in a server. If not, `duels` are those played outside any."""
    titles: Sequence[Season]
    """The finished weeks and months that they won in this server, latest first."""
    arenas_won: int
    has_finished_games: bool
    """Whether they have any game that may have an accuracy."""

    @property
    def has_figures(self) -> bool:
        return any([self.computer, self.duels, self.dailies, self.arenas_won])


async def stats_of(context: Context, guild_id: int, user_id: int, viewer: int) -> Stats:
    has_finished_games = await overview.has_finished_games(context, user_id)
    async with context.database.read() as connection:
        await preferences.require_listed(connection, user_id, viewer)
        head_to_head = None
        if viewer != user_id:
            head_to_head = (
                await ratings.wins_over(connection, guild_id, viewer, user_id),
                await ratings.wins_over(connection, guild_id, user_id, viewer),
            )
        duels = {
            rule_set: DuelRecord(
                duelist.played,
                duelist.won,
                rating_of(duelist, context.now()) if duelist.rated_at else None,
                await ratings.rating_history(
                    connection, guild_id, user_id, rule_set, GRAPHED_DUELS
                ),
            )
            for rule_set, duelist in (
                await ratings.duelist_of(connection, guild_id, user_id)
            ).items()
        }
        zone = await zones.zone_of(connection, guild_id)
        today = date_in(zone, context.now())
        streak, best_streak = await daily_scores.streaks_of(connection, user_id, today)
        led = await seasons.led_by(connection, guild_id, user_id)
        return Stats(
            computer=await records.records_of(connection, ALL_SERVERS, user_id),
            duels=duels,
            head_to_head=head_to_head,
            dailies=await daily_scores.spreads_of(connection, user_id),
            streak=streak,
            best_streak=best_streak,
            in_server=guild_id != NO_GUILD,
            titles=[season for season in led if season.closes_at(zone) <= context.now()],
            has_finished_games=has_finished_games,
            arenas_won=await event_members.titles(connection, ARENA, guild_id, user_id),
        )
