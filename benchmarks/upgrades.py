"""Upgrade an earlier release in the middle of play: `python -m benchmarks.upgrades FOLDER`.

FOLDER is a checkout of that release. Its bot starts two games of every kind, and is stopped.
Today's bot opens the same database. One of each pair is then finished from the buttons that were
already posted, and the other on the touch board.
"""

import asyncio
import re
from collections import Counter
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path

import click

from benchmarks.rig import rig
from bot.web.page import MESSAGES_A_SECOND
from seabattle.model import Ending
from tests.support.loopback.process import serving_the_page
from tests.support.pages import Tab
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.process.playing import Store, control_of, duel, fire, start
from tests.support.process.tournaments import labels_of


class Table:
    """A channel whose members have games under way."""

    def __init__(self, discord, bot):
        self.discord, self.store = discord, Store(bot)
        self.channel = discord.add_guild().add_channel()
        self.members = [discord.add_user(name) for name in ("ann", "bob", "cat")]
        self.boards, self.tabs = [], {}

    async def begin(self, has_events):
        (ann, bob, cat), channel = self.members, self.channel
        others = [channel.guild.add_channel() for _ in range(2)]
        first_shots = [(await start(ann, others[0]), ann), (await duel(ann, bob, others[1]))[:2]]
        first_shots.append(((await cat.slash(channel, "seabattle daily")).message, cat))
        if has_events:
            hunt = (await bob.slash(channel, "seabattle hunt", rules="grid")).message
            first_shots.append(((await cat.click(hunt, "Join the hunt")).message, cat))
        for board, member in first_shots:
            await fire(member, board)
            self.boards.append(board)
        if has_events:
            post = (await ann.slash(channel, "seabattle tournament", rules="grid")).message
            for member in (bob, cat, ann):
                await member.click(post, "Join")
            await ann.click(post, "Start")
            await self.discord.until(self._new_boards)

    async def finish(self, shoot):
        """Play every game to its end, and then any tournament's final."""
        self.boards += self._new_boards()
        for board in self.boards:
            game, shown = control_of(board).subject, control_of(board).version
            match = await self.store.match(game)
            assert match.shots_fired == shown
            while not match.is_over:
                (member,) = (m for m in self.members if m.id == match.players[match.side_to_fire])
                await shoot(member, board, game)
                before, match = match, await self.store.match(game)
                assert match.shots_fired > before.shots_fired, f"game {game} took no shot"
            assert match.ending is Ending.SUNK
            if not board.ephemeral:
                await self.discord.until(lambda board=board: not _has_keypad(board), 30)
            if match.round_of and match.round_of > 2:
                await self.discord.until(self._new_boards, 30)
                self.boards += self._new_boards()

    async def by_buttons(self, member, board, game):
        await fire(member, board)

    async def on_the_page(self, member, board, game):
        if member not in self.tabs:
            panel = (await member.slash(member.dm, "seabattle new")).message
            link = (await member.click(panel, "Open board")).message.button("Open board").url
            self.tabs[member] = await Tab(link.partition("#")[0]).follow(link)
        await asyncio.sleep(2 / MESSAGES_A_SECOND)
        await (tab := self.tabs[member]).do("open", subject=f"g{game}")
        answer = await tab.fire(tab.untried[0])
        assert answer["type"] == "game", answer

    def _new_boards(self):
        under_way = filter(_has_keypad, self.channel.messages)
        return [one for one in under_way if not one.ephemeral and one not in self.boards]


def _has_keypad(board):
    return any(re.fullmatch(r"[A-J]\d*", label) for label in labels_of(board))


async def upgrade(earlier, program, postgres_url):
    database = {"SEABATTLE_DATABASE_URL": postgres_url} if postgres_url else {}
    async with rig(env=database | {"PYTHONPATH": earlier}) as bench, AsyncExitStack() as stack:
        bot = bench.bot
        await bot.start()
        by_buttons, on_the_page = tables = [Table(bench.discord, bot) for _ in range(2)]
        for table in tables:
            await table.begin(has_events=any(earlier.glob("bot/features/**/tournament")))
        assert await bot.stop() == 0

        bot.env = database | serving_the_page()
        if program:
            bot.command, bot.env["PYTHONPATH"] = [program, "run"], ""
        await bot.start()
        stack.push_async_callback(_close, on_the_page.tabs)
        await by_buttons.finish(by_buttons.by_buttons)
        await on_the_page.finish(on_the_page.on_the_page)

        store = by_buttons.store
        await store.until(
            "events",
            lambda rows: all(r.stage == "finished" for r in rows if r.kind == "tournament"),
        )
        finished = Counter(row.mode for row in await store.rows("games") if row.ended_at)
        print(f"Finished after the upgrade: {dict(finished)}")
        print(*bench.complaints or ["Nothing was logged above INFO."], sep="\n")


async def _close(tabs):
    for tab in tabs.values():
        await tab.http.close()


@click.command()
@click.argument("earlier", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--program", help="An installed `seabattle` to upgrade to, not this checkout.")
@click.option("--postgres", is_flag=True, help=f"On a server from {PROGRAMS}.")
def main(earlier, program, postgres):
    with running_postgres() if postgres else nullcontext() as server:
        asyncio.run(upgrade(earlier, program, server and server.new_database()))


if __name__ == "__main__":
    main()
