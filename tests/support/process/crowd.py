"""Members who keep playing games, duels and dailies while the bot is killed, and the audit."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress

from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.daily import DAILY
from seabattle.features.duel import DUEL
from seabattle.features.events.hunt import HUNT
from seabattle.model.seats import is_guest
from seabattle.play.mode import find_mode
from tests.support.process.daily_duels import DailyDuelists
from tests.support.process.events import EventPlayers
from tests.support.process.hunts import HuntPlayers
from tests.support.process.outages import TURN_SECONDS
from tests.support.process.page_players import PagePlayers
from tests.support.process.playing import Store, control_of
from tests.support.process.tournaments import TournamentPlayers, as_counted, is_duel_under_way

_SHOT = re.compile(r"\b([A-J]\d+): (?:miss|hit|sank)")
_WANTED = ("Start battle", "Accept", "Yes, resign", "Keep playing", "Show board")


def _deadline(board):
    return int(re.search(r"<t:(\d+):R>", board.content)[1])


class Crowd:
    def __init__(self, discord, bot, rng):
        self.discord, self.bot, self.rng, self.store = discord, bot, rng, Store(bot)
        self.guild = discord.add_guild()
        self.seen = defaultdict(set)
        """For each game: every turn number and square that a message has shown."""
        self.posting = []
        self.hunts = HuntPlayers(self)
        self.tournaments = TournamentPlayers(self)
        self.events = EventPlayers(self)
        self.pages = PagePlayers(self)
        self.daily_duels = DailyDuelists(self)
        self._tables = [
            self._table(kind) for kind in ("new", "new", "challenge", "challenge", "daily")
        ]

    async def survive(self, kills, longest_life, outages=None):
        """With outages, each life has a spell, and the kill may come in the middle of it."""
        for _ in range(kills):
            await self.bot.start()
            await self._schedule_a_post()
            tasks = [asyncio.create_task(self._play(table)) for table in self._tables]
            tasks += self.hunts.start() + self.events.start() + self.pages.start()
            tasks += self.daily_duels.start()
            tasks.append(asyncio.create_task(self.tournaments.play()))
            await self.discord.until(self._has_seen_a_shot)  # However slow the machine is.
            await asyncio.sleep(self.rng.uniform(longest_life / 4, longest_life))
            if outages:
                tasks.append(asyncio.create_task(outages.spell()))
                await asyncio.wait(tasks[-1:], timeout=self.rng.uniform(2, 4 * TURN_SECONDS))
                if tasks[-1].done():  # Long enough for a forfeit to follow from it.
                    await asyncio.sleep(TURN_SECONDS / 2)
            await self._kill(tasks)
            for table in self._tables:
                self._look(table)

    async def survive_at_daily_pace(self, longest_life):
        """One life with only those duels. Any live game would be lost on time meanwhile."""
        await self.bot.start()
        tasks = self.daily_duels.start()
        await asyncio.sleep(self.rng.uniform(longest_life / 4, longest_life))
        await self._kill(tasks)

    def _has_seen_a_shot(self):
        return any(isinstance(one, str) for seen in self.seen.values() for one in seen)

    async def _kill(self, players):
        await self.bot.kill()
        for task in players:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _schedule_a_post(self):
        """In a server of its own. It falls due in the next few seconds, whatever they bring."""
        channel, admin = self.discord.add_guild().add_channel(), self.discord.add_user(admin=True)
        await admin.slash(channel, "seabattle-admin daily", time="0:00")
        soon = round((time.time() + self.rng.uniform(0, 4)) * 1000)
        await self.store.run(
            f"UPDATE daily_schedules SET post_at = {soon} WHERE guild_id = {channel.guild.id}"
        )
        self.posting.append(channel)

    async def audit(self):
        """Start once more, and check the boards and the stats against the stored games."""
        await self.store.hurry("games", "redraw_at")
        await self.store.hurry("daily_schedules", "post_at")
        # Nobody is playing any more. A reminder that is still to go out would restart a timer.
        await self.store.run("UPDATE games SET wake_at = NULL, call_at = NULL")
        await self.store.run("UPDATE games SET notice = NULL WHERE notice = 'reminder'")
        await self.store.run("UPDATE events SET wake_at = NULL WHERE kind IN ('raid', 'arena')")
        await self.bot.start()
        await self.tournaments.audit()
        await self.store.until("games", lambda rows: not any(row.redraw_at for row in rows))
        await self.store.until(
            "posts",
            lambda rows: (
                sum(bool(row.message_id and row.kind == "daily") for row in rows)
                >= len(self.posting)
            ),
            seconds=30 + len(self.posting),  # Short, busy lives leave a queue of them.
        )
        await self.hunts.audit()
        await self.events.audit()
        self.pages.summary = await self.pages.audit()
        await self.daily_duels.audit()
        for channel in self.posting:
            days = [message.buttons[0].custom_id for message in channel.messages]
            assert days
            assert len(days) == len(set(days)) <= 2, f"posts: {days}"
        stored = {row.id: await self.store.match(row.id) for row in await self.store.rows("games")}
        for game_id, seen in self.seen.items():
            fired = {str(move.shot.square) for move in stored[game_id].game.moves}
            assert seen <= fired | set(range(stored[game_id].shots_fired + 1)), (
                f"game {game_id} lost a shot"
            )
        for match in stored.values():
            assert match.ending != "timeout", self._story_of(match)
            if find_mode(match.mode).has_public_board(match) and match.shots_fired:
                board = self.discord.channels[match.place.channel_id].stored[match.message_id]
                # A tournament's game that is too short to review is left with only Bracket.
                if not (match.is_over and control_of(board).action == "bracket"):
                    assert control_of(board).version == match.shots_fired, board.content
                assert match.is_over == ("wins" in board.content)
        await self._recount([match for match in stored.values() if match.winner is not None])
        return Counter(match.mode for match in stored.values() if match.is_over), sum(
            match.shots_fired for match in stored.values()
        )

    async def _recount(self, finished):
        counted, kept = Counter(), Counter()
        with_stats = (one for one in finished if one.mode != HUNT)
        for match in filter(None, map(as_counted, with_stats)):
            for side, user_id in enumerate(match.players):
                if is_guest(user_id):  # A guest is in no server's stats.
                    continue
                if match.mode == DAILY:
                    counted[match.mode, user_id, "shots"] += match.shots_fired
                    continue
                counted[match.mode, user_id, "played"] += 1
                counted[match.mode, user_id, "won"] += match.winner == side
                if change := match.seats[side].rating:
                    counted[match.mode, user_id, "rating"] += change.change
        for mode, table, columns in (
            (COMPUTER_MODE, "records", ("played", "won")),
            (DUEL, "duelists", ("played", "won", "rating")),
            (DAILY, "scores", ("shots",)),
        ):
            for row in await self.store.rows(table):
                for name in columns if row.guild_id else ():
                    kept[mode, row.user_id, name] += getattr(row, name) - 1500 * (name == "rating")
        for key in counted.keys() | kept.keys():
            assert abs(counted[key] - kept[key]) < 1e-6, key

    def _story_of(self, match):
        logged = [line for line in self.bot.log.splitlines() if f"game {match.id}:" in line]
        return "\n".join([f"game {match.id} was lost on time: {match.timer}", *logged])

    def _table(self, kind):
        users = [self.discord.add_user(name) for name in ("ann", "bob")]
        return {"kind": kind, "channel": self.guild.add_channel(), "users": users}

    def _look(self, table):
        """The message to play on, noting what it shows: the most urgent duel, or the newest."""
        messages = list(reversed(table["channel"].stored.values()))
        duels = sorted(filter(is_duel_under_way, messages), key=_deadline)
        for message in duels or messages:
            if message.buttons and (control := control_of(message)).action != "today":
                if control.subject and control.action not in ("start", "open"):
                    self.seen[control.subject] |= {control.version, *_SHOT.findall(message.content)}
                return message
        return None

    async def _play(self, table):
        while True:
            # A tap that gets no answer is tried again.
            with suppress(TimeoutError):
                await self._act(table, self._look(table)).answered(2)

    def _act(self, table, message):
        channel, (ann, bob), rng = table["channel"], table["users"], self.rng
        labels = (
            [button.label for button in message.buttons if not button.disabled] if message else []
        )
        if message and message.viewer not in (None, ann):
            labels = []
        if "Share" in labels:
            table["users"][0], labels = self.discord.add_user("ann"), []
            ann = table["users"][0]
        if not labels or "Rematch" in labels:
            if table["kind"] == "challenge":
                return ann.slash(channel, "seabattle challenge", rules="grid", opponent=bob)
            options = {"rules": rng.choice(["classic", "grid"])} if table["kind"] == "new" else {}
            return ann.slash(channel, f"seabattle {table['kind']}", **options)
        user = bob if "Accept" in labels or "**bob to fire" in message.content else ann
        if wanted := next((label for label in _WANTED if label in labels), None):
            return user.click(message, wanted)
        squares = [label for label in labels if re.fullmatch(r"[A-J]\d+", label)]
        if squares and rng.random() < 0.1:
            return user.slash(channel, "seabattle fire", square=squares[0])
        if keys := squares or [one for one in labels if len(one) == 1]:
            return user.click(message, rng.choice(keys))
        if "Play" in labels:  # A reminder, for whoever it names.
            return (bob if f"<@{bob.id}>" in message.content else ann).click(message, "Play")
        return ann.slash(channel, "seabattle board")  # A refusal, which says to do so.
