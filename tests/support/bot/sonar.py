"""What the tests of Sonar, the archive and careers share."""

import re

from tests.support.bot.world import ships, water

MONDAY, WEDNESDAY, SATURDAY = (f"2026-01-{day}T12:00Z" for day in ("05", "07", "10"))


async def sink(player, board, misses=0):
    """Finish a game with no reply. All but the last shot are stored directly, which is quicker."""
    match = await player.world.match(board)
    *earlier, last = [*water(match, 1)[:misses], *ships(match, 1)]
    await player.world.overwrite(board, shots=" ".join(map(str, earlier)))
    return await player.type(board, str(last))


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
