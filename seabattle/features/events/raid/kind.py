"""How a raid runs: it begins with a wave, and ends when one is lost, times out or is voided."""

from datetime import datetime, timedelta

from sqlalchemy import select

from seabattle.db.database import Connection
from seabattle.features.events import events, lifecycle
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.kind import EventKind
from seabattle.features.events.raid import RAID, shots
from seabattle.features.events.raid.mode import add_wave
from seabattle.features.events.tables import event_members
from seabattle.language import phrase
from seabattle.play import current_games, lobby
from seabattle.play.mode import CREW
from seabattle.runtime.context import Context

_LOOK_IN_EVERY = timedelta(hours=1)


class RaidKind(EventKind):
    name = RAID
    is_over = phrase("This raid is over.")

    async def is_stranded(self, context: Context, event: Event) -> bool:
        return False  # Its wave's own deadline ends it.

    async def start(self, context: Context, connection: Connection, event: Event) -> None:
        first = await add_wave(context, connection, event, cleared=0)
        await shots.save_progress(connection, event, shots.Progress(first, waves=0, sinkings=0))

    async def advance(self, context: Context, event: Event) -> datetime | None:
        async with context.database.write() as connection:
            raid = await events.load_in(context, connection, event.id)
            goes_on = await still_goes_on(context, connection, raid)
        return context.now() + _LOOK_IN_EVERY if goes_on else None

    async def close(self, context: Context, connection: Connection, event: Event) -> None:
        crew = await connection.scalars(
            select(event_members.c.user_id).filter_by(event_id=event.id)
        )
        wave_id = (await shots.progress(connection, event.id)).game_id
        await current_games.interrupt(connection, crew, wave_id, event.place.channel_id)


async def still_goes_on(context: Context, connection: Connection, raid: Event) -> bool:
    """Whether a raid is open. One whose wave has ended without being cleared is closed first."""
    if not raid.is_open:
        return False
    wave = await lobby.readable(
        context, connection, (await shots.progress(connection, raid.id)).game_id
    )
    if wave and (not wave.is_over or wave.winner == CREW):
        return True
    await lifecycle.close(context, connection, raid, Stage.FINISHED)
    return False
