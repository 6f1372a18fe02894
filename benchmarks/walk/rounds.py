"""One round of the walk: two regulars and a manager use all there is in one server."""

import asyncio

from benchmarks import seeding
from benchmarks.walk.crawling import Crawler
from benchmarks.walk.discord_steps import ENDS_EVENTS, InDiscord
from benchmarks.walk.page_steps import OnPage
from benchmarks.walk.rare_steps import take_rare_steps
from bot.features.commands import FOR_ADMINS, FOR_PLAYERS
from bot.screens.controls import Control
from tests.support.bot.world import ships, water
from tests.support.process.playing import Store, control_of, duel, fire, start

SETTLING_SECONDS = 6
"""For the crowds to be paired, and their posts redrawn."""
# The button that joins each kind of event, and its usual crowd.
_CROWDS = {"arena": ("Join", 20), "hunt": ("Join the hunt", 20), "raid": ("Take a shot", 5)}
_CROWDS |= {"tournament": ("Join", 6)}


async def walk(bench, server, scale):
    """Return the CPU of each step."""
    crawler, guild = Crawler(bench), bench.discord.guilds[server]
    users = [bench.discord.add_user(f"m{n}", admin=n == 0) for n in range(2 + 20 * scale)]
    for number, user in enumerate(users):
        user.id = seeding.member_id(server, number)
    ann, bob = (InDiscord(crawler, one, guild.add_channel()) for one in users[:2])
    boards = await _games(ann, bob, Store(bench.bot))
    posts = await _crowded_events(guild, users, scale)
    await _stop_clocks(bench)
    await take_rare_steps(crawler, guild, users[:8], boards, posts)
    subjects = {name: f"g{control_of(one).subject}" for name, one in boards.items()}
    subjects |= {name: f"e{control_of(one).subject}" for name, one in posts.items()}

    pages = [OnPage(crawler, one.user, one.channel) for one in (ann, bob)]

    async def on_pages():
        for page in pages:
            for name, subject in subjects.items():
                await crawler.crawl([page.step("open", name, subject=subject)], again=True)

    async def on_messages(*messages):
        for player in (ann, bob):
            for message in messages:
                if message.viewer in (None, player.user):
                    await crawler.crawl(player.steps_on(message))

    await on_messages(*boards.values(), *posts.values())
    await on_pages()
    await crawler.crawl(_rare_buttons(ann, boards["game"]))
    ann.channel = bob.channel = guild.add_channel()
    await start(ann.user, ann.channel, level="expert")
    await crawler.crawl(_commands(ann, bob))
    await on_messages(*ann.channel.messages)
    await crawler.crawl([page.step("open", subject="") for page in pages])
    await crawler.finish(up_to=ENDS_EVENTS)
    await on_messages(*posts.values())
    await on_pages()
    await crawler.finish()
    for page in pages:
        await page.close()
    return crawler.costs


async def _games(ann, bob, store):
    """Bring games to the stages that no short run of steps reaches, and return their boards."""
    guild, user = ann.channel.guild, ann.user

    async def ask(command, **options):
        return (await user.slash(guild.add_channel(), f"seabattle {command}", **options)).messages[
            0
        ]

    boards = {"win": await _win(ann, store, await start(user, ann.channel, level="expert"))}
    boards["daily"] = await _win(ann, store, await ask("daily"))
    boards["game"] = await start(user, guild.add_channel(), level="expert")
    boards["salvo"] = await ask("new", rules="grid", salvo=True)
    boards["shared device"] = await ask("pass-and-play", rules="grid")
    boards["lapsed challenge"] = await ask("challenge")
    await store.expire(control_of(boards["lapsed challenge"]).subject)
    boards["duel"], first, second = await duel(user, bob.user, guild.add_channel())
    for player in (first, second):
        await fire(player, boards["duel"])
    await bob.user.click((await bob.user.click(boards["duel"], "Resign")).message, "Yes, resign")
    boards["challenge"] = await ask("challenge", opponent=bob.user)
    for player in (ann, bob):
        home = (await player.user.slash(player.channel, "seabattle play")).message
        panel = (await player.user.click(home, custom_id="sb:find-opponent:0:0:")).message
        boards["private duel"] = (await player.user.click(panel, "Start battle")).message
    await user.discord.until(lambda: "sb:try-again" in str(boards["lapsed challenge"].rows))
    return boards


def _rare_buttons(player, board):
    game, member = control_of(board).subject, player.user.id
    controls = [
        *(Control(name, game) for name in ("refresh", "more", "dismissed")),
        *(Control(name) for name in ("open-home", "clear-role", "post-daily-here", "sonar")),
        Control("accuracy", member),
    ]
    return [player.press(board, one) for one in controls]


def _commands(ann, bob):
    needed = {"fire": {"square": "J10"}}
    needed |= {name: {"player": bob.user} for name in ("end", "strike", "exclude")}
    commands = [
        *(ann.command(f"seabattle {one.name}", **needed.get(one.name, {})) for one in FOR_PLAYERS),
        ann.command("seabattle new", salvo=True, private=True),
        ann.command("seabattle new", rules="sonar"),
        ann.command("seabattle stats", player=bob.user),
        ann.command("seabattle challenge", opponent=bob.user),
        *(ann.command(f"seabattle {one}", starts="8") for one in ("arena", "tournament")),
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
    posts = {}
    for kind, (label, crowd) in _CROWDS.items():
        post = (await users[0].slash(guild.add_channel(), f"seabattle {kind}")).message
        members = users[2 : 2 + crowd * scale]
        for first in range(0, len(members), 10):
            await asyncio.gather(*(one.click(post, label) for one in members[first : first + 10]))
        posts[kind] = post
    return posts


async def _stop_clocks(bench):
    """Keep the crowds' games from timing out, which would be counted as some step's work."""
    await asyncio.sleep(SETTLING_SECONDS)
    await Store(bench.bot).run("UPDATE games SET wake_at = NULL")
