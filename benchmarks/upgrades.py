"""Upgrade an earlier release in the middle of play: `python -m benchmarks.upgrades FOLDER`.

FOLDER is a checkout of that release. Put whatever else it needs on PYTHONPATH: the first release
needs asyncpg for PostgreSQL, and 1.1.0 needs isal. Its bot begins two of every kind of game and
event that it has, and is stopped. Today's bot opens the same database, with every day a Sonar day.
One of each pair is then finished from the buttons already posted, and the other on the touch board.
"""

import asyncio
import os
import re
from collections import Counter
from contextlib import AsyncExitStack, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click

from benchmarks.rig import rig
from seabattle.features.career import medals
from seabattle.features.career.ranks import rank_for
from seabattle.model import Ending, Phase
from tests.support.loopback.commands import invocation
from tests.support.loopback.process import serving_the_page
from tests.support.pages import number
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.process.arenas import check_arena
from tests.support.process.careers import check_careers, recount
from tests.support.process.events import check_raid, keys_on, post_with
from tests.support.process.moves import Buttons, Pages, to_sink
from tests.support.process.playing import (
    LONGEST_WAIT,
    Store,
    aim,
    control_of,
    key_towards,
    ship_squares_left,
)
from tests.support.process.tournaments import check_tournament

BUTTONS = Buttons()
_MOST_TAPS = 20
"""For one move. A salvo takes the most."""


class Table:
    """A server of its own, in which a command begins a game. It is left after so many moves."""

    def __init__(self, command, moves=2, **options):
        self.command, self.moves, self.options = f"seabattle {command}", moves, options
        self.front_end = BUTTONS

    def __str__(self):
        options = (f"{name}:{value}" for name, value in self.options.items())
        return " ".join([f"{type(self).__name__}: /{self.command}", *options, f"({self.moves})"])

    def sit(self, discord, store):
        self.discord, self.store, self.channel = discord, store, discord.add_guild().add_channel()
        self.members = [discord.add_user(name, admin=True) for name in ("ann", "bob", "cat")]
        self.ann, self.bob, self.cat = self.members

    def is_in_release(self):
        try:
            invocation(self.ann, self.channel, self.command, self.options)
        except (LookupError, ValueError):
            return False
        return True

    async def begin(self):
        await self.slash(self.ann, self.command, **self.options)
        await self.play(self.moves)

    async def finish(self):
        await self.play_out()

    async def sign_in(self, pages):
        """Sign in those who have a game under way."""
        for match in await self.games("ended_at IS NULL"):
            for member in (one for one in self.members if one.id in match.players):
                screen, control = self.channel.seen_by(member)[-1], f"sb:open-board:{match.id}:0:"
                await pages.sign_in(member, member.click(screen, custom_id=control))

    async def slash(self, member, command, **options):
        return (await member.slash(self.channel, command, **options).answered(LONGEST_WAIT)).message

    async def games(self, where="true"):
        return await self.store.matches(f"channel_id = {self.channel.id} AND {where}")

    async def open_game(self):
        async with asyncio.timeout(LONGEST_WAIT):
            while not (found := await self.games("ended_at IS NULL")):
                await asyncio.sleep(0.2)
        return found[0]

    async def play(self, moves):
        for _ in range(moves):
            await self.move(await self.open_game())

    async def play_out(self):
        """Finish the oldest open game."""
        match = await self.open_game()
        while not match.is_over:
            match = await self.move(match)
        assert match.ending is Ending.SUNK, f"game {match.id}: {match.ending}"
        if match.mode in ("duel", "tournament") or (match.mode == "computer" and not match.private):
            board = self.channel.stored[match.message_id]
            await self.until(lambda: "wins" in board.content and not keys_on(board))
        return match

    async def move(self, before, member=None, squares=None):
        """Accept, confirm a fleet or take a turn, and return the game after that."""
        side = before.awaited[0] if before.awaited else 1
        user_id = before.seats[side].user_id
        member = member or next((one for one in self.members if one.id == user_id), self.bob)
        if before.mode == "pass-and-play":
            member = self.ann
        match = before
        for _ in range(_MOST_TAPS):
            aimed = squares or (to_sink(match) if match.phase is Phase.BATTLE else [])
            await self.front_end.act(member, self.channel, match, aimed)
            if _progress(match := await self.store.match(before.id)) != _progress(before):
                assert match.game.moves[: before.shots_fired] == before.game.moves
                return match
        raise AssertionError(f"game {match.id} took no move: {self.channel.seen_by(member)[-2:]}")

    async def check_profile(self, member, career):
        """A member's profile shows this career. Returns the titles of their rank and medals."""
        profile = await self.slash(member, "seabattle stats")
        shown = set(re.findall(r"🎖️ (\w+)", profile.content))
        listed = (await member.click(profile, "Medals").answered(LONGEST_WAIT)).message
        shown |= set(re.findall(r"🏅 \*\*(.+?)\*\*", listed.embeds[0]["description"]))
        earned = [rank_for(career["points"]), *medals.earned(career)]
        assert shown == {str(one.title) for one in earned}, shown
        return shown

    async def until(self, predicate):
        return await self.discord.until(predicate, LONGEST_WAIT)


def _progress(match):
    return match.phase, match.awaited, match.shots_fired


class Challenge(Table):
    """It names its opponent."""

    async def begin(self):
        await self.slash(self.ann, self.command, opponent=self.bob)
        await self.play(self.moves)


class Veteran(Table):
    """A member who has won twice, resigned once and finished the daily, and is in another game."""

    async def begin(self):
        for _ in range(2):
            await self.slash(self.ann, self.command, **self.options)
            await self.play_out()
        await self.slash(self.ann, "seabattle daily")
        await self.play_out()
        await super().begin()
        await self.slash(self.ann, "seabattle resign")
        await BUTTONS.press(self.ann, self.channel, "resign-yes", (await self.open_game()).id)
        await super().begin()

    async def finish(self):
        """One looks at their profile first. The other's past is counted as their game ends."""
        if self.front_end is BUTTONS:
            await self._check_career(60)
        await self.play_out()
        await self._check_career(80)

    async def _check_career(self, points):
        career = (await recount(self.store))[self.ann.id]
        assert career["points"] == points
        shown = await self.check_profile(self.ann, career)
        assert shown >= {"Midshipman", "Maiden voyage", "Sitting duck", "On duty", "Under par"}


class Daily(Table):
    """Today's daily is under way and posted, and there was another eight days ago."""

    async def begin(self):
        await super().begin()
        for _ in range(2):  # The second time makes today's post due.
            await self.slash(self.ann, "seabattle-admin daily", time="0:00")
        await self.until(lambda: self.channel.messages)
        self.today = await self.open_game()
        await self.store.run(
            f"INSERT INTO puzzles (day, fleet, par) SELECT '{self._days_ago(8)}', fleet, par "
            f"FROM puzzles WHERE day = '{self.today.day}' ON CONFLICT DO NOTHING"
        )

    async def finish(self):
        """Both those dates stay Classic, with their fleet. One that had no daily is a Sonar."""
        await self.play_out()
        (post,) = self.channel.messages
        await self.bob.click(post, post.buttons[0].label).answered(LONGEST_WAIT)
        games = [await self.play_out()]
        for days in (8, 9):
            day, screen = str(self._days_ago(days)), await self.slash(self.bob, "seabattle stats")
            calendar = (await self.bob.click(screen, custom_id=f"sb:archive:0:0:{day}")).message
            menus = [[one["value"] for one in menu["options"]] for menu in calendar.selects]
            await self.bob.select(calendar, day, index=[day in one for one in menus].index(True))
            games.append(await self.play_out())
        assert [one.rules.rule_set for one in games] == ["classic", "classic", "sonar"]
        assert games[0].game.fleets == games[1].game.fleets == self.today.game.fleets
        await self.until(lambda: "ann" in post.content and "bob" in post.content)
        assert "Sonar" not in post.content
        assert self.channel.messages == [post]

    def _days_ago(self, days):
        return self.today.day - timedelta(days)


class DailyDuel(Table):
    async def finish(self):
        """One sinks the fleet out of turn, by firing ahead. The other then meets those shots."""
        before = await self.open_game()
        side = 1 - before.side_to_fire
        (member,) = (one for one in self.members if one.id == before.players[side])
        ahead = tuple(ship_squares_left(before, side))
        await self._fire_ahead(member, before, ahead)
        match = await self.store.match(before.id)
        assert (match.shots_fired, match.ahead) == (before.shots_fired, ahead)
        while not match.is_over:
            water = set(match.game.target_of(1 - side).open_water)
            water -= set(ship_squares_left(match, 1 - side))
            match = await self.move(match, squares=[min(water)])
        assert (match.ending, match.winner) == (Ending.SUNK, side)

    async def _fire_ahead(self, member, match, squares):
        if self.front_end is not BUTTONS:
            for square in squares:
                await self.front_end.act(member, self.channel, match, [square])
            return
        board = self.channel.stored[match.message_id]
        panel = (await member.click(board, keys_on(board)[-1])).message
        assert panel.ephemeral
        for square in squares:
            if (key := key_towards(panel, square)) != str(square):
                await member.click(panel, key)
            await member.click(panel, str(square))


class Training(Table):
    async def begin(self):
        self.screen = await self.slash(self.ann, self.command)

    async def finish(self):
        where = f"user_id = {self.ann.id}"
        (before,) = await self.store.rows("trainees", where)
        square = await aim(self.ann, self.screen)
        if self.front_end is BUTTONS:
            await self.ann.click(self.screen, square)
        else:
            tab = await self.front_end.tab_of(self.ann, self.channel)
            size = (await tab.do("open", subject="train"))["rules"]["size"]
            await tab.do("train-square", seen=before.number, square=number(square, size))
        (after,) = await self.store.rows("trainees", where)
        assert after.position == before.position
        assert after.answer


class Event(Table):
    way_in, join = "Join", None

    async def open(self, *joining):
        await self.slash(self.ann, self.command, **self.options)
        await self.let_in(*joining)

    async def let_in(self, *members):
        self.post = await self.until(lambda: post_with(self.channel, self.way_in))
        self.id = control_of(self.post).subject
        for member in members:
            await self.front_end.press(member, self.channel, self.join, self.id)

    async def closed(self, own_table=None):
        """The event's row, once it has finished and its post says so."""
        await self.store.until(
            "events", lambda rows: any((r.id, r.stage) == (self.id, "finished") for r in rows)
        )
        await self.store.until(
            "posts", lambda rows: not any(r.refresh_at for r in rows if r.subject == self.id)
        )
        assert not post_with(self.channel, self.way_in)
        (kind,) = (row.kind for row in await self.store.rows("events", f"id = {self.id}"))
        return next(one for one in await self.store.events(kind, own_table) if one.id == self.id)

    async def end_time(self):
        await self.store.run(
            f"UPDATE events SET timer_since = 0, deadline = 0, wake_at = 0 WHERE id = {self.id}"
        )

    async def own(self, table):
        return await self.store.rows(table, f"event_id = {self.id}")


class Hunt(Event):
    """One member has sunk the fleet, and another is hunting it."""

    way_in, join = "Join the hunt", "join-hunt"

    async def begin(self):
        await self.open(self.ann)
        await self.play_out()
        await self.let_in(self.bob)
        await self.play(self.moves)

    async def finish(self):
        await self.play_out()
        await self.let_in(self.cat)
        await self.play_out()
        await self.end_time()
        await self.closed()
        goes = await self.games("mode = 'hunt'")
        scores = {go.seats[0].name: str(go.shots_fired) for go in goes}
        assert dict(re.findall(r"(\w+) · (\d+) shots", self.post.content)) == scores
        assert len({go.game.fleets for go in goes}) == 1


class HiddenHunt(Hunt):
    """A member is still placing the fleet that the others will hunt."""

    begin = Table.begin

    async def finish(self):
        await self.front_end.act(self.ann, self.channel, draft := await self.open_game(), [])
        await self.store.until(
            "games", lambda rows: any(r.id == draft.id and r.ending for r in rows)
        )
        await self.let_in(self.bob)
        await super().finish()
        assert (await self.games("mode = 'hunt'"))[0].game.fleets[1] == draft.game.fleets[0]


class Tournament(Event):
    """Three have joined. With no moves made, it has not been started."""

    join = "tournament-join"

    async def begin(self):
        await self.open(*self.members)
        if self.moves:
            await self._start()
            await self.play(self.moves)

    async def finish(self):
        if not self.moves:
            await self._start()
        for _ in range(2):
            await self.play_out()
        row = await self.closed("tournaments")
        await self.until(
            lambda: any("👑" in one.content and one.pings for one in self.channel.messages)
        )
        own = [await self.own(one) for one in ("games", "tournament_pairings", "event_members")]
        check_tournament(row, *own, self.channel, self.post.id)

    async def _start(self):
        await self.front_end.press(self.ann, self.channel, "tournament-start", self.id)


class Raid(Event):
    way_in, join = "Take a shot", "raid-panel"

    async def begin(self):
        await self.open(self.ann, self.bob)
        for member in (self.ann, self.bob):
            await self.move(await self.open_game(), member)

    async def finish(self):
        """The crew takes turns. It sinks the first wave, and then misses until it is sunk."""
        first, crew = await self.open_game(), [self.ann, self.bob]
        while waves := await self.games("ended_at IS NULL"):
            wave, ships = waves[0], ship_squares_left(waves[0], 0)
            water = [one for one in wave.game.target_of(0).open_water if one not in ships]
            await self.move(wave, crew[0], (ships if wave.id == first.id else water or ships)[:1])
            crew.reverse()
        await check_raid(self.store, await self.closed("raids"))


class Arena(Event):
    """One game is won, and the next is under way."""

    join = "arena-join"

    async def begin(self):
        await self.open(self.ann, self.bob)
        await self.play_out()
        await self.play(self.moves)

    async def finish(self):
        """Two more are won in time, and the one after that is too late to count."""
        for _ in range(2):
            last = await self.play_out()
        await self.open_game()
        await self.let_in(self.ann, self.bob)  # For a panel, while the post still offers one.
        await self.end_time()
        arena = await self.closed()
        await self.play_out()
        counted = [row for row in await self.own("games") if row.id <= last.id]
        check_arena(arena, counted, await self.own("event_members"))


class Night(Arena):
    """The sign-up for a game night is up, and two have joined."""

    def __init__(self):
        soon = datetime.now(UTC) + timedelta(minutes=45)
        super().__init__("", moves=0, day=f"{soon:%A}".lower(), time=f"{soon:%H:%M}")
        self.command = "seabattle-admin night"

    async def begin(self):
        await self.open(self.ann, self.bob)

    async def finish(self):
        now = round(datetime.now(UTC).timestamp() * 1000)
        await self.store.run(
            f"UPDATE events SET starts_at = {now}, wake_at = 0 WHERE id = {self.id}"
        )
        await super().finish()
        assert await self.store.rows("nights", f"last_id = {self.id} AND wake_at > {now}")


def every_kind():
    """Those with clocks running come last, so that they are begun just before the upgrade."""
    return [
        Veteran("new", rules="grid", level="easy"),
        Table("new", moves=0),
        Table("new", level="expert"),
        Table("new", level="nemesis", private=True),
        Table("new", salvo=True),
        Table("new", rules="ten"),
        Table("pass-and-play", moves=1),
        Table("pass-and-play", rules="grid"),
        Daily("daily"),
        DailyDuel("challenge", rules="grid", pace="daily"),
        Training("train"),
        Hunt("hunt", rules="grid"),
        HiddenHunt("hunt", moves=0, rules="grid", own_fleet=True),
        Tournament("tournament", moves=0, rules="grid"),
        Raid("raid", rules="grid"),
        Night(),
    ], [
        Table("challenge", moves=0, rules="grid"),
        Challenge("challenge", moves=0),
        Challenge("challenge", moves=2),
        Table("challenge", moves=3, rules="grid"),
        Table("challenge", moves=3, rules="grid", salvo=True),
        Tournament("tournament", rules="grid"),
        Arena("arena", rules="grid"),
    ]


async def for_each(tables, step, store):
    async def noting(table):
        try:
            await step(table)
        except Exception as error:
            error.add_note(f"{table}, {table.front_end.name}")
            raise

    async with store.connected(), asyncio.TaskGroup() as tasks:
        for table in tables:
            tasks.create_task(noting(table))


async def upgrade(earlier, program, postgres_url):
    database = {"SEABATTLE_DATABASE_URL": postgres_url} if postgres_url else {}
    page, had_page, pages = serving_the_page(), (earlier / "bot/web").exists(), Pages()
    path = os.pathsep.join(filter(None, [str(earlier), os.environ.get("PYTHONPATH")]))
    env = database | {"PYTHONPATH": path, "SEABATTLE_SONAR_DAYS": None} | (page if had_page else {})
    async with rig(env=env) as bench, AsyncExitStack() as stack:
        stack.push_async_callback(pages.close)
        bot, store, front_ends = bench.bot, Store(bench.bot), {}
        bench.discord.deadline = LONGEST_WAIT  # All the tables tap at once.
        await bot.start(LONGEST_WAIT)

        async def begin(table):
            await table.begin()
            if had_page and front_ends[table] is pages:
                await table.sign_in(pages)

        for pair in zip(every_kind(), every_kind(), strict=True):
            for tables, front_end in zip(pair, (BUTTONS, pages), strict=True):
                for table in tables:
                    table.sit(bench.discord, store)
                front_ends |= dict.fromkeys(filter(Table.is_in_release, tables), front_end)
            await for_each([one for one in (*pair[0], *pair[1]) if one in front_ends], begin, store)
        assert await bot.stop() == 0
        before = await store.matches()

        bot.env = database | page | {"SEABATTLE_SONAR_DAYS": "mon,tue,wed,thu,fri,sat,sun"}
        if program:
            bot.command, bot.env["PYTHONPATH"] = [program, "run"], ""
        await bot.start(LONGEST_WAIT)
        assert "Migrating from format" in bot.log, f"{earlier} is not an earlier release"
        for old, new in zip(before, await store.matches(), strict=False):
            assert (old.id, old.game, old.players) == (new.id, new.game, new.players)
        for table, front_end in front_ends.items():
            table.front_end = front_end
        await for_each(front_ends, lambda table: table.finish(), store)

        careers = await recount(store)
        for table in front_ends:
            for member in (one for one in table.members if one.id in careers):
                await table.check_profile(member, careers[member.id])
        await check_careers(store)
        assert not await store.games("ended_at IS NULL"), "a game was left unfinished"
        assert not bench.complaints, "\n".join(bench.complaints)
        under_way = Counter(one.mode for one in before if not one.is_over)
        print(f"Finished after the upgrade, {BUTTONS.name} and {pages.name}:")
        print(*(f"  {one}" for one in front_ends if one.front_end is pages), sep="\n")
        print(f"Games that were under way: {dict(under_way)}")
        print(f"{len(careers)} careers equal a recount, and nothing was logged above INFO.")


@click.command()
@click.argument("earlier", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--program", help="An installed `seabattle` to upgrade to, not this checkout.")
@click.option("--postgres", is_flag=True, help=f"On a server from {PROGRAMS}.")
def main(earlier, program, postgres):
    with running_postgres() if postgres else nullcontext() as server:
        asyncio.run(upgrade(earlier, program, server and server.new_database()))


if __name__ == "__main__":
    main()
