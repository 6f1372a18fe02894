"""Firing ahead, finding an opponent and inviting a friend, as members and guests do them."""

import re

from tests.support.bot.world import MINUTE, ships, water

PAUSE = 3 * MINUTE + 3
"""Seconds after which a player who was firing ahead has clearly stopped."""


async def hunt(player, panel, misses=0, leaving=0):
    """Fire by buttons: so many misses, and then at every ship but for the last few squares."""
    match = await player.world.match(game_id := panel.game_id)
    other = 1 - match.players.index(player.id)
    targets = [*water(match, other)[:misses], *ships(match, other)]
    for square in targets[: len(targets) - leaving]:
        if (await player.world.match(game_id)).is_over:
            break
        panel = await player.type(panel, str(square))
    return panel


async def play_someone(player, rules="grid"):
    choices = await player.click(await player.slash("play"), "Play someone")
    return await player.select(choices, rules)


async def find(player, rules="grid"):
    """The player's panel, once their fleet is playing or waiting."""
    panel = await player.click(await play_someone(player, rules), "Find an opponent")
    return await player.click(panel, "Start battle") if "Shuffle" in panel.buttons else panel


async def agree(player):
    return await player.click(await play_someone(player), "Play other servers too")


async def invite(player, rules="grid"):
    """The message with the link, and the link's code."""
    message = await player.click(await play_someone(player, rules), "Invite a friend")
    return message, re.search(r"#invite/([\w-]+)", message.text)[1]


async def guest(world, code, name="Zed", tab=None):
    """A page that has taken an invitation's seat."""
    tab = tab or world.tab()
    answer = await tab.answer_invitation(code, name)
    await tab.connect(ticket=answer["ticket"])
    await tab.do("open", subject=answer["subject"])
    await world.env.settle()
    return tab


def pings(world, channel=None):
    """Whom each message that the bot has sent by itself pinged."""
    path = f"/channels/{(channel or world.channel).id}/messages"
    sent = (one for one in world.env.http_requests if (one.method, one.path) == ("POST", path))
    return [list(map(int, one.json["allowed_mentions"].get("users", []))) for one in sent]
