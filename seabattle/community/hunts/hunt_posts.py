"""What an open hunt's post says."""

from typing import NamedTuple

from seabattle.community.hunts import hiding
from seabattle.community.hunts.hunting import load_in
from seabattle.engine import Fleet
from seabattle.model import MatchView
from seabattle.model.hunts import Hunt, HuntScore, Tally
from seabattle.model.posts import KeptPost
from seabattle.sessions.context import Context
from seabattle.storage import hunters, hunts, players
from seabattle.storage.database import Connection

ROWS = 10


class Bulletin(NamedTuple):
    hunt: Hunt
    hider: str | None
    """The name of the member who placed the fleet, unless they are not to be named."""
    best: list[HuntScore]
    tally: Tally
    fleet: Fleet
    """The hidden fleet, or empty until the hunt has closed."""


class Progress(NamedTuple):
    """A hunt as it stands for one member, whose go is over."""

    hunt: Hunt
    place: int | None = None
    """Their place, or None if they did not finish, have opted out or are excluded."""
    finished: int = 0


async def bulletin(context: Context, hunt_id: int) -> Bulletin:
    async with context.database.read() as connection:
        hunt = await load_in(context, connection, hunt_id)
        best = await hunters.best_scores(connection, hunt_id, ROWS)
        return Bulletin(
            hunt,
            await _hider(connection, hunt),
            best,
            await hunters.tally(connection, hunt_id, best[0].shots if best else 0),
            await hunts.fleet_of(connection, hunt) if hunt.is_closed else (),
        )


async def _hider(connection: Connection, hunt: Hunt) -> str | None:
    starter = await hunters.starter_of(connection, hunt.id) if hunt.is_hand_placed else None
    if starter and (await players.preferences(connection, starter.user_id)).listed:
        return starter.name
    return None


async def progress_of(context: Context, go: MatchView) -> Progress | None:
    """Where an ended attempt stands in its hunt, or None if the server's data has been deleted."""
    user_id = go.players[0]
    async with context.database.read() as connection:
        hunt_id = await hunters.hunt_of(connection, user_id, go.id)
        if hunt_id is None:
            return None
        hunt = await load_in(context, connection, hunt_id)
        if go.winner is None or not await hunters.is_listed(connection, hunt_id, user_id):
            return Progress(hunt)
        return Progress(hunt, *await hunters.place_of(connection, hunt_id, go.shots_fired))


async def settle(context: Context, connection: Connection, sent: KeptPost) -> None:
    """End the hiding of a hunt's fleet now that its post is public, and note the kind of place."""
    if sent.message_id:
        await hunts.note(connection, sent.key.subject, place_kind=sent.place.kind.value)
        await hiding.finish(context, connection, sent.key.subject)


async def take_back(context: Context, hunt_id: int) -> None:
    """Forget a hunt whose post nobody else could see."""
    async with context.database.write([hunt_id]) as connection:
        await hunts.drop(connection, hunt_id)


async def refresh_all_of(context: Context, connection: Connection, user_id: int) -> None:
    """Ask for an edit of every post that can name a member."""
    hunt_ids = await hunters.hunts_known_to(connection, user_id)
    await hunts.request_refresh(connection, hunt_ids, context.now())
