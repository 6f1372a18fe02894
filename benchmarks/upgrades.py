"""Upgrade an earlier release in the middle of play: `python -m benchmarks.upgrades FOLDER`.

FOLDER is a checkout of that release. Its bot starts two games of every kind, and is stopped.
Today's bot opens the same database. One of each pair is then finished from the buttons that were
already posted, and the other on the touch board. If that release has raids and arenas, it also
leaves one of each under way, and both are finished from their buttons. It also leaves a duel at
daily pace, in which the player whose turn it is not then fires ahead.
"""

import asyncio
import re
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, nullcontext
from itertools import cycle
from pathlib import Path

import click
from sqlalchemy import text

from benchmarks.rig import rig
from bot.web.sockets import MESSAGES_A_SECOND
from seabattle.features.events.arena.rules import POINTS
from seabattle.features.events.raid.mode import RELOAD
from seabattle.model import Ending
from seabattle.play.game_rows import from_row
from tests.support.loopback.process import serving_the_page
from tests.support.pages import Tab
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.process.events import keys_on, post_with
from tests.support.process.playing import Store, control_of, duel, fire, first_enabled, start
from tests.support.process.tournaments import is_duel_under_way, labels_of


class AnyFormatStore(Store):
    """Reads games before the upgrade too. A column that is not there yet reads as None."""

    async def rows(self, table):
        if table != "games":
            return await super().rows(table)
        query = text("SELECT * FROM games")
        return list(await self._do(lambda connection: connection.execute(query), snapshot=True))

    async def match(self, match_id):
        (row,) = (one for one in await self.rows("games") if one.id == match_id)
        return from_row(defaultdict(lambda: None, row._asdict()))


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
        """Play every game to its end. Duels go first, since their turns' clocks are running."""
        self.boards += self._new_boards()
        left = sorted(self.boards, key=lambda board: not is_duel_under_way(board))
        while left:
            board = left.pop(0)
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
                left[:0] = final = self._new_boards()
                self.boards += final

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


class DailyDuel:
    """A duel at daily pace, in which each player has fired once."""

    def __init__(self, discord, bot):
        self.discord, self.store = discord, Store(bot)
        self.channel = discord.add_guild().add_channel()

    async def begin(self):
        members = map(self.discord.add_user, ("fay", "gus"))
        self.board, self.first, self.second = await duel(*members, self.channel, pace="daily")
        for member in (self.first, self.second):
            await fire(member, self.board)

    async def finish(self):
        """One sinks the fleet out of turn, from the old board. The other then meets those shots."""
        before = await self.store.match(game := control_of(self.board).subject)
        side = before.players.index(self.second.id)
        assert (before.shots_fired, before.side_to_fire) == (2, 1 - side)
        panel = (await self.second.click(self.board, first_enabled(self.board))).message
        assert panel.ephemeral
        await self.second.click(panel, "Back")
        ships = [square for ship in before.game.fleets[1 - side] for square in ship.squares]
        ahead = tuple(one for one in ships if one not in before.game.target_of(side).tried)
        for square in map(str, ahead):
            if square not in labels_of(panel):
                await self.second.click(panel, square[0])
            await self.second.click(panel, square)
        match = await self.store.match(game)
        assert (match.shots_fired, match.ahead) == (2, ahead)
        while not match.is_over:
            await fire(self.first, self.board)
            before, match = match, await self.store.match(game)
            assert match.shots_fired > before.shots_fired, "the daily duel took no shot"
        dealt = tuple(shot.square for shot in match.game.target_of(side).shots[1:])
        assert (match.ending, dealt + match.ahead) == (Ending.SUNK, ahead)
        await self.discord.until(lambda: "wins" in self.board.content, 30)
        print(f"A duel at daily pace took {len(ahead)} shots ahead, and was finished.")


class Event:
    """A channel with one event, in which two members each have a panel."""

    kind = way_in = None

    def __init__(self, discord, bot):
        self.discord, self.store = discord, AnyFormatStore(bot)
        self.channel = discord.add_guild().add_channel()
        self.members, self.panels = [discord.add_user(name) for name in ("dan", "eve")], {}

    async def open(self):
        await self.members[0].slash(self.channel, f"seabattle {self.kind}", rules="grid")
        self.post = post_with(self.channel, self.way_in)
        for member in self.members:
            await self.new_panel(member)

    async def new_panel(self, member):
        self.panels[member] = (await member.click(self.post, self.way_in)).message

    async def games(self):
        rows = (row for row in await self.store.rows("games") if row.mode == self.kind)
        return [await self.store.match(one) for one in sorted(row.id for row in rows)]

    async def until_finished(self):
        await self.store.until(
            "events", lambda rows: [r.stage for r in rows if r.kind == self.kind] == ["finished"]
        )
        await self.discord.until(lambda: self.way_in not in labels_of(self.post), 30)


class Raid(Event):
    kind, way_in = "raid", "Take a shot"

    async def begin(self):
        await self.open()
        for member in self.members:
            await self.new_panel(member)
            await fire(member, self.panels[member])

    async def finish(self):
        """Fire from the panel that is up to date, and then from the post, until the crew sinks."""
        dan, eve = self.members
        fired = await self._shots()
        await asyncio.sleep(RELOAD.total_seconds())
        for member in cycle((eve, dan)):
            await fire(member, self.panels[member])
            fired += 1
            assert await self._shots() == fired, "the raid took no shot"
            if (await self.games())[-1].is_over:
                break
            await self.new_panel(dan if member is eve else eve)
        await self.until_finished()
        waves, (raid,) = await self.games(), await self.store.rows("raids")
        sunk = [shot for wave in waves for shot in wave.game.target_of(0).shots if shot.sunk]
        assert (raid.waves, raid.sinkings) == (len(waves) - 1, len(sunk))
        assert len(await self.store.rows("raid_shots")) == fired

    async def _shots(self):
        return sum(wave.shots_by(0) for wave in await self.games())


class Arena(Event):
    kind, way_in = "arena", "Join"

    async def begin(self):
        """One game is won, and the next is under way."""
        await self.open()
        await self._play_out(await self._next_game())
        await self._shoot(game := await self._next_game())
        await self.new_panel(self._to_fire(await self.store.match(game.id)))

    async def finish(self):
        """Finish the game from its panels, be paired again, and then run out of time."""
        await self._play_out((await self.games())[-1])
        winners = [game.players[game.winner] for game in (await self.games())[:2]]
        await self._next_game()
        await self.store.run("UPDATE events SET deadline = 1, wake_at = 0 WHERE kind = 'arena'")
        await self.until_finished()
        rows = await self.store.rows("event_members")
        rows = [row for row in rows if row.guild_id == self.channel.guild.id]
        assert {row.user_id: row.score for row in rows if row.score} == Counter(winners * POINTS)
        assert {row.user_id for row in rows if row.is_champion} == set(winners)

    async def _next_game(self):
        await self.store.until(
            "games", lambda rows: any(r.mode == self.kind and not r.ended_at for r in rows), 30
        )
        return (await self.games())[-1]

    async def _play_out(self, game):
        while not game.is_over:
            game = await self._shoot(game)
        assert game.ending is Ending.SUNK

    async def _shoot(self, game):
        """From the member's panel. They tap Join for a new one only if theirs is out of date."""
        member = self._to_fire(game)
        panel = self.panels[member]
        shown = (control_of(panel).subject, control_of(panel).version) if keys_on(panel) else None
        if shown != (game.id, game.shots_fired):
            await self.new_panel(member)
        await fire(member, self.panels[member])
        after = await self.store.match(game.id)
        assert after.shots_fired > game.shots_fired, "the arena took no shot"
        return after

    def _to_fire(self, game):
        return next(one for one in self.members if one.id == game.players[game.side_to_fire])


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
        events = [
            kind(bench.discord, bot)
            for kind in (Raid, Arena)
            if any(earlier.glob(f"bot/features/events/{kind.kind}*"))
        ]
        for one in (others := [*events, DailyDuel(bench.discord, bot)]):
            await one.begin()
        assert await bot.stop() == 0

        bot.env = database | serving_the_page()
        if program:
            bot.command, bot.env["PYTHONPATH"] = [program, "run"], ""
        await bot.start()
        stack.push_async_callback(_close, on_the_page.tabs)
        await asyncio.gather(
            by_buttons.finish(by_buttons.by_buttons),
            on_the_page.finish(on_the_page.on_the_page),
            *(one.finish() for one in others),
        )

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
