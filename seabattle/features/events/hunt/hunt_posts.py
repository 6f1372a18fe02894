"""How a hunt stands: what its post says, and where one member's go leaves them."""

from typing import NamedTuple

from sqlalchemy import func, select

from seabattle.db.database import Connection
from seabattle.engine import Fleet
from seabattle.features.events import event_members, events
from seabattle.features.events.event import Event, Placing
from seabattle.features.events.hunt import HUNT, hunts
from seabattle.features.events.kind import KINDS
from seabattle.features.events.tables import event_members as event_members_table
from seabattle.members import preferences
from seabattle.model import MatchView
from seabattle.runtime.context import Context

ROWS = 10

_SHOTS = event_members_table.c.score


class Tally(NamedTuple):
    """How many joined, finished and won a hunt. Opted-out and excluded members are not counted."""

    joined: int
    finished: int
    winners: int


class HuntPost(NamedTuple):
    hunt: Event
    is_hand_placed: bool
    hider: str | None
    """The name of the member who placed the fleet, unless they are not to be named."""
    best: list[Placing]
    tally: Tally
    fleet: Fleet
    """The hidden fleet, or empty until the hunt has closed."""


class Progress(NamedTuple):
    """A hunt as it stands for one member, whose go is over."""

    hunt: Event
    place: int | None = None
    """Their place, or None if they did not finish, have opted out or are excluded."""
    finished: int = 0


async def content(context: Context, hunt_id: int) -> HuntPost:
    async with context.database.read() as connection:
        hunt = await events.load_in(context, connection, hunt_id, HUNT)
        best = await KINDS[HUNT].standings(connection, hunt, ROWS)
        winners = func.count().filter(_SHOTS.in_([one.score for one in best[:1]]))
        counts = select(func.count(), func.count(_SHOTS), winners).where(
            event_members.takes_place_in(hunt)
        )
        is_hand_placed = await hunts.is_hand_placed(connection, hunt_id)
        return HuntPost(
            hunt,
            is_hand_placed,
            await _hider(connection, hunt) if is_hand_placed else None,
            best,
            Tally(*(await connection.execute(counts)).one()),
            () if hunt.is_open else await hunts.fleet_of(connection, hunt),
        )


async def progress_of(context: Context, go: MatchView) -> Progress | None:
    """Where an ended attempt stands in its hunt, or None if the server's data has been deleted."""
    if go.event_id is None:
        return None
    async with context.database.read() as connection:
        hunt = await events.load_in(context, connection, go.event_id, HUNT)
        own = await event_members.find(connection, hunt, go.players[0])
        if go.winner is None or not (own and own.is_shown and own.takes_place):
            return Progress(hunt)
        counts = select(func.count().filter(go.shots_fired > _SHOTS), func.count(_SHOTS))
        better, finished = (
            await connection.execute(counts.where(event_members.takes_place_in(hunt)))
        ).one()
    return Progress(hunt, better + 1, finished)


async def _hider(connection: Connection, hunt: Event) -> str | None:
    hider = await event_members.organiser(connection, hunt)
    if hider and (await preferences.load(connection, hider.member.id)).listed:
        return hider.member.name
    return None
