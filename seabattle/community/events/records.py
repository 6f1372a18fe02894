"""What raids and arenas have in common: where one may be opened, and reading one."""

from datetime import datetime

from seabattle.community.tournaments.sign_up import require_server
from seabattle.language import phrase
from seabattle.model import Place
from seabattle.model.events import Event, EventKind, EventStage
from seabattle.model.refusals import NextStep, NoGame, NotNow
from seabattle.sessions.channel_policy import channels_instead
from seabattle.sessions.context import Context
from seabattle.storage import due, events, posts
from seabattle.storage.database import Connection

_ID_BITS = 52
"""Ids are random, so that no old button matches a new event, and fit a JSON number exactly."""


async def require_place(context: Context, place: Place) -> None:
    require_server(place)
    if channels := await channels_instead(context, place):
        raise NotNow(
            phrase("In this server, that is played in {channels}. Go there.", channels=channels)
        )


def new_id(context: Context) -> int:
    return 1 << _ID_BITS | context.rng.getrandbits(_ID_BITS)


async def add(context: Context, connection: Connection, event: Event) -> None:
    """Store a new event. If its post is not sent as a command's answer, the scheduler sends it."""
    now = context.now()
    await events.add(connection, event, wake_at=now + due.LEASE)
    await posts.put(
        connection, event.post_key(), event.place, tried_at=now, refresh_at=now + due.LEASE
    )


async def load(context: Context, event_id: int, kind: EventKind | None = None) -> Event:
    async with context.database.read() as connection:
        return await load_in(connection, event_id, kind)


async def load_in(connection: Connection, event_id: int, kind: EventKind | None = None) -> Event:
    event = await events.load(connection, event_id)
    if event is None or kind not in (None, event.kind):
        raise NoGame(phrase("That game is no longer stored."), next_step=NextStep.NEW_GAME)
    return event


async def close(connection: Connection, event: Event, stage: EventStage, now: datetime) -> None:
    await events.request_edit(connection, event, now)
    await events.note_change(connection, event.id, stage=stage.value)
    await events.note(connection, event.id, wake_at=None)
