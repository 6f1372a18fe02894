"""What members do with a raid: begin it, look at it, and fire in it."""

from typing import NamedTuple

from seabattle.engine import Rules, Square
from seabattle.features.events import events, opening
from seabattle.features.events.event import Event
from seabattle.features.events.raid import RAID, shots
from seabattle.features.events.raid.kind import still_goes_on
from seabattle.features.events.raid.mode import WaveCleared
from seabattle.features.events.raid.shots import Gunner, RaidShot
from seabattle.model import MatchView, Member, Place
from seabattle.play import current_games, matches
from seabattle.play.matches import view_of
from seabattle.play.mode import CREW
from seabattle.play.session import enter
from seabattle.runtime.context import Context
from seabattle.servers import presence

GUNNERS_HONOURED = 5


class Raid(NamedTuple):
    """A raid as anyone may see it."""

    event: Event
    wave: MatchView
    waves: int
    """How many waves have been cleared."""
    ships_sunk: int
    latest: RaidShot | None
    sinkings: list[RaidShot]
    """The shots that have sunk a ship in this wave."""
    record: tuple[int, int]
    """The server's best score before this raid: waves cleared, and ships sunk."""
    gunners: list[Gunner]
    """The best of the crew. Empty until the raid is over."""

    @property
    def is_over(self) -> bool:
        return self.wave.is_over or not self.event.is_open

    @property
    def is_record(self) -> bool:
        return (self.waves, self.ships_sunk) > self.record


async def begin(context: Context, member: Member, place: Place, rules: Rules) -> tuple[Event, bool]:
    """Start a raid in a channel, or find the one that is on there. Also says whether it is new."""
    new = opening.plan(context, RAID, place, rules)
    async with opening.transaction(context, new, member) as connection:
        for event in await events.open_in(connection, place.guild_id, place.channel_id):
            if event.kind == RAID and await still_goes_on(context, connection, event):
                return event, False
        await presence.remember(connection, place.guild_id)
        return await opening.add(context, connection, new, organiser=None), True


async def look(context: Context, raid_id: int) -> Raid:
    async with context.database.read() as connection:
        while True:
            event = await events.load_in(context, connection, raid_id, RAID)
            game_id, waves, sinkings = await shots.progress(connection, raid_id)
            wave = await matches.load_in(context, connection, game_id)
            if wave.winner != CREW:  # Otherwise the next wave came between those two reads.
                break
        is_over = wave.is_over or not event.is_open
        return Raid(
            event,
            view_of(wave, None, context.offers_touch_board(event.place.guild_id)),
            waves,
            sinkings,
            await shots.latest_shot(connection, raid_id),
            await shots.sinkings_in_wave(connection, raid_id, game_id),
            await shots.record_before(connection, event),
            await shots.best_gunners(connection, event, GUNNERS_HONOURED) if is_over else [],
        )


async def set_current_raid(context: Context, raid: Event, user_id: int) -> None:
    """Count opening a raid's panel as an action in it, so that typed shots go to the raid."""
    await current_games.note_action(context, user_id, (await _progress(context, raid.id)).game_id)


async def fire(
    context: Context, raid_id: int, member: Member, at: Square, waves: int, place: Place
) -> None:
    """Fire for the crew from the raid's channel, in the wave that followed so many cleared ones."""
    now_on = await _progress(context, raid_id)
    if waves != now_on.waves:
        raise WaveCleared
    async with enter(context, now_on.game_id, member, place) as session:
        await session.fire(at, seen=None)


async def _progress(context: Context, raid_id: int) -> shots.Progress:
    async with context.database.read() as connection:
        return await shots.progress(connection, raid_id)
