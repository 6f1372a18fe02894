"""What the tests of Sonar, the archive and careers share."""

import re

MONDAY = "2026-01-05T12:00Z"


async def sink(player, board, misses=0):
    """Finish a game in which nobody fires back."""
    return await player.type(board, await player.world.leave_one_shot(board, misses))


async def practise(player, level=None):
    return await player.slash("new", rules="sonar", **({"level": level} if level else {}))


async def calendar(player):
    return await player.click(await player.slash("stats"), "Archive")


def options_of(message):
    """The note under each option of a message's menus, by its value."""
    items = (item for row in message._message.components for item in row["components"])
    return {one["value"]: one["description"] for item in items for one in item.get("options", ())}


def certain_square(hint):
    return re.search(r"([A-J]\d+)\** is certainly a ship", hint)[1]
