"""Playing one script against two hidden fleets, to compare what members are sent."""

import re

from seabattle.engine import CLASSIC, clashes, format_fleet, placements
from seabattle.hosting.installation import Installation
from tests.support.bot.world import Shown, running_world

# Each pair shares its Destroyer and part of another ship, and leaves the bottom rows empty.
FLEETS = ("A1-A5 C1-F1 C3-C5 E3-G3 J9-J10", "A1-E1 G1-J1 A3-C3 E5-G5 J9-J10")
SHOTS = ("A10", "J9", "C9", "J10", "A1", "E8", "C3", "G10")


def seen_by(world, player):
    """Every byte of every message that a member can see, except the fair-play hash."""
    ids = {message.id for message in player.channel.history(viewer=player.actor)}
    stored = world.env.backend.messages[player.channel.id]
    messages = [Shown(world.env, stored[message_id]) for message_id in sorted(ids)]
    return [
        (re.sub("`[0-9a-f]{16,64}`", "", one.text), one.components, one.files) for one in messages
    ]


async def transcripts(tmp_path, script, fleets=FLEETS):
    made = []
    for number, fleet in enumerate(fleets):
        async with running_world(Installation(tmp_path / f"{script.__name__}{number}")) as world:
            made.append([seen async for seen in script(world, fleet)])
    return made


def twin_of(chart, fleet):
    """The fleet with an untouched ship moved to other untried water."""
    for index, ship in enumerate(fleet):
        for moved in placements(ship.kind, 10) if chart.tried.isdisjoint(ship.squares) else ():
            twin = (*fleet[:index], moved, *fleet[index + 1 :])
            if (
                moved != ship
                and chart.tried.isdisjoint(moved.squares)
                and not clashes(CLASSIC, twin)
            ):
                return format_fleet(twin)
    raise AssertionError("every ship has been hit")
