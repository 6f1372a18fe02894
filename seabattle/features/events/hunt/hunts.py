"""Opening a hunt, and keeping its fleet."""

from contextlib import suppress

from sqlalchemy import insert, select

from seabattle.db.database import Connection
from seabattle.engine import Fleet, RuleSet, format_fleet, parse_fleet, rules_for
from seabattle.features.events import events, joining, opening
from seabattle.features.events.event import Event
from seabattle.features.events.hunt import HUNT
from seabattle.features.events.hunt.tables import hunt_fleets
from seabattle.members import access
from seabattle.model import HeldUp, Member, Place
from seabattle.play import matches
from seabattle.runtime.context import Context

FEWEST_MINUTES = 10
MOST_MINUTES = 7 * 24 * 60
MAX_OPEN_HUNTS = 3
"""The most that one member may have open in each channel. A lost channel then blocks no other."""


async def start(
    context: Context, member: Member, place: Place, rule_set: RuleSet, minutes: int
) -> int:
    """Open a hunt for a random fleet, and return its id."""
    await discount_deleted_posts(context, member.id, place)
    hunt = opening.plan(context, HUNT, place, rules_for(rule_set), minutes=minutes)
    async with opening.transaction(context, hunt, member) as connection:
        await opening.add(context, connection, hunt, member)
        await add_fleet(
            connection, hunt, matches.deal_fleet(context, hunt.rules), is_hand_placed=False
        )
    return hunt.id


async def load(context: Context, hunt_id: int) -> Event:
    return await events.load(context, hunt_id, HUNT)


async def join(context: Context, hunt_id: int, member: Member) -> int:
    """Begin or resume a member's attempt at a hunt, and return that game's id."""
    game_id = await joining.join(context, hunt_id, member, HUNT)
    assert game_id is not None, "joining a hunt always gives a game"
    return game_id


async def take_back(context: Context, hunt_id: int) -> None:
    """Forget a hunt whose post nobody else could see. A fleet placed for it can be posted again."""
    async with context.database.write([hunt_id]) as connection:
        await events.drop(connection, hunt_id, HUNT)


async def post(context: Context, hunt_id: int) -> None:
    """Send the post of a hunt opened on the page. If that fails, the hunt is taken back."""
    await opening.post(context, await load(context, hunt_id))
    if (await load(context, hunt_id)).message_id is None:
        await take_back(context, hunt_id)
        raise access.CannotPost


async def discount_deleted_posts(context: Context, user_id: int, place: Place) -> None:
    """If a member is at the limit on open hunts, check for deleted posts, which do not count."""
    async with context.database.read() as connection:
        started = await opening.organised_by(connection, HUNT, user_id, place)
    for hunt in started if len(started) >= MAX_OPEN_HUNTS else ():
        with suppress(HeldUp):
            await context.venue.show_post(hunt.post_key)


async def add_fleet(
    connection: Connection, hunt: Event, fleet: Fleet, *, is_hand_placed: bool
) -> None:
    row = {"event_id": hunt.id, "guild_id": hunt.place.guild_id, "is_hand_placed": is_hand_placed}
    await connection.execute(insert(hunt_fleets), {**row, "fleet": format_fleet(fleet)})


async def fleet_of(connection: Connection, hunt: Event) -> Fleet:
    found = await connection.execute(select(hunt_fleets.c.fleet).filter_by(event_id=hunt.id))
    return parse_fleet(found.scalar_one(), hunt.rules)


async def is_hand_placed(connection: Connection, hunt_id: int) -> bool:
    """Whether the hunt's organiser hid the ships."""
    query = select(hunt_fleets.c.is_hand_placed).filter_by(event_id=hunt_id)
    return bool(await connection.scalar(query))
