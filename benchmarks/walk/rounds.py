"""One round of the walk: two regulars and a manager use all there is in one server."""

import asyncio

from benchmarks import seeding
from benchmarks.walk.crawling import Crawler
from benchmarks.walk.discord_steps import InDiscord
from benchmarks.walk.page_steps import OnPage
from bot.features.commands import FOR_ADMINS, FOR_PLAYERS
from bot.screens.controls import Control
from tests.support.bot.world import ships, water
from tests.support.process.playing import Store, control_of, start

# The button that joins each kind of event, and its usual crowd.
_CROWDS = {"arena": ("Join", 20), "hunt": ("Join the hunt", 20), "raid": ("Take a shot", 5)}
_CROWDS |= {"tournament": ("Join", 6)}


async def walk(bench, server, scale):
    """Return the CPU of each step."""
    crawler, guild = Crawler(bench), bench.discord.guilds[server]
    channel, store = guild.add_channel(), Store(bench.bot)
    users = [bench.discord.add_user(f"m{n}", admin=n == 0) for n in range(2 + 20 * scale)]
    for number, user in enumerate(users):
        user.id = seeding.member_id(server, number)
    ann, bob = (InDiscord(crawler, one, channel) for one in users[:2])
    results = [await _win(ann, store, await start(ann.user, channel, level="expert"))]
    results.append(
        await _win(ann, store, (await ann.user.slash(channel, "seabattle daily")).message)
    )
    posts = await _crowded_events(guild, users, scale)
    await crawler.crawl([step for one in results for step in ann.steps_on(one)])
    for post in posts:
        for player in (InDiscord(crawler, one, post.channel) for one in users[:2]):
            await crawler.crawl(player.steps_on(post))
    ann.channel = bob.channel = channel = guild.add_channel()
    await start(ann.user, channel, level="expert")
    await crawler.crawl(_commands(ann, bob))
    for message in list(channel.messages):
        await crawler.crawl(bob.steps_on(message))
    pages = [OnPage(crawler, one, channel) for one in users[:2]]
    for page in pages:
        games = [page.step("open", subject=f"g{control_of(one).subject}") for one in results]
        await crawler.crawl([*games, page.step("open", subject="")])
    await crawler.finish()
    for page in pages:
        await page.close()
    return crawler.costs


def _commands(ann, bob):
    needed = {"fire": {"square": "J10"}}
    needed |= {name: {"player": bob.user} for name in ("end", "strike", "exclude")}
    commands = [
        *(ann.command(f"seabattle {one.name}", **needed.get(one.name, {})) for one in FOR_PLAYERS),
        ann.command("seabattle new", salvo=True, private=True),
        ann.command("seabattle new", rules="sonar"),
        ann.command("seabattle stats", player=bob.user),
        ann.command("seabattle challenge", opponent=bob.user),
        *(ann.command(f"seabattle {one}", starts="20:00") for one in ("arena", "tournament")),
    ]
    for one in FOR_ADMINS:
        step = ann.command(f"seabattle-admin {one.name}", **needed.get(one.name, {}))
        commands.append(step._replace(rank=4 if one.name in needed else 0))
    return commands


async def _win(player, store, board):
    """Sink the fleet after some misses. The last shot is timed."""
    match = await store.match(game := control_of(board).subject)
    for square in [*water(match, 1)[::9], *ships(match, 1)]:
        seen = len((match := await store.match(game)).game.moves)
        if not match.is_over and square not in match.game.target_of(0).crossed_off:
            fire = str(Control("fire", game, seen, str(square)))
            name = f"button fire, ending a game: {match.mode}"
            player.crawler.costs.pop(name, None)
            await player.crawler.timed(name, lambda at=fire: player.user.click(board, custom_id=at))
    return board


async def _crowded_events(guild, users, scale):
    """Open each kind of event in a channel of its own, let a crowd join, and return the posts."""
    posts = []
    for kind, (label, crowd) in _CROWDS.items():
        post = (await users[0].slash(guild.add_channel(), f"seabattle {kind}")).message
        members = users[2 : 2 + crowd * scale]
        for first in range(0, len(members), 10):
            await asyncio.gather(*(one.click(post, label) for one in members[first : first + 10]))
        posts.append(post)
    return posts
