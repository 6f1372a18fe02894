"""Members who keep playing everything while the bot is killed, and the audit of what they did."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count

from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.daily import DAILY
from seabattle.features.duel import DUEL
from seabattle.model.seats import is_guest
from seabattle.play.mode import find_mode
from tests.support.pages import Tab
from tests.support.process.arenas import ArenaPlayers
from tests.support.process.careers import check_careers
from tests.support.process.daily_duels import DailyDuelists
from tests.support.process.events import Raiders, key_to_tap, keys_on
from tests.support.process.hunts import HuntPlayers
from tests.support.process.page_players import PagePlayers
from tests.support.process.playing import LONGEST_WAIT, Store, control_of, match_in
from tests.support.process.sonar import SonarPlayers, TwoDates
from tests.support.process.tournaments import TournamentPlayers, as_counted, is_duel_under_way

_SHOT = re.compile(r"\b([A-J]\d+): (?:miss|hit|sank)")
_WANTED = ("Start battle", "Accept", "Yes, resign", "Keep playing", "Show board")


def _deadline(board):
    return int(re.search(r"<t:(\d+):R>", board.content)[1])


class Crowd:
    """Each of its `groups` has `works` for a life, counts what has `happened`, and can `audit`."""

    def __init__(self, discord, bot, rng):
        self.discord, self.bot, self.rng, self.store = discord, bot, rng, Store(bot)
        self.guild, self.dates = discord.add_guild(), TwoDates()
        bot.env["SEABATTLE_SONAR_DAYS"] = f"{self.dates.sonar_day:%a}"
        self.seen = defaultdict(set)
        """For each game: every turn number and square that a message has shown."""
        self.open_games, self.lives, self.slower = [], 0, 1
        self._numbers, self._tabs, self._matches, self._posting = count(), [], {}, {}
        self._looking = asyncio.Lock()
        self.hunts = HuntPlayers(self)
        self._sonar, self._tournaments = SonarPlayers(self), TournamentPlayers(self)
        others = (kind(self) for kind in (Raiders, ArenaPlayers, PagePlayers, DailyDuelists))
        self.groups = [self._tournaments, self.hunts, self._sonar, *others]
        self._tables = [
            self._table(kind) for kind in ("new", "new", "challenge", "challenge", "daily")
        ]

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for tab in self._tabs:
            await tab.http.close()

    async def live(self, until):
        """Start the bot, let everyone play until `until()` returns, and kill it."""
        await self.bot.start(LONGEST_WAIT)
        if not self.lives:
            await self._set_zones()
        self.lives += 1
        async with asyncio.TaskGroup() as tasks:
            async with self.store.connected():
                await self.look_at_games()
                works = [*map(self._play, self._tables), self._watch(), self._schedule_a_post()]
                works += [work for group in self.groups for work in group.works()]
                playing = list(map(tasks.create_task, self.rng.sample(works, len(works))))
                await until()
            await asyncio.sleep(self.rng.uniform(0, 0.05))
            await self.bot.kill()
            for task in playing:
                task.cancel()
        for table in self._tables:
            self._look(table)

    async def until_requests(self, number):
        """Wait for so many more requests to Discord, which is the same work on any machine."""
        total = len(self.discord.requests) + number
        await self.discord.until(lambda: len(self.discord.requests) >= total, LONGEST_WAIT)

    @property
    def patience(self):
        """The seconds after which a tap that has no answer is tried again."""
        return 2 * self.slower

    async def attempt(self, interaction):
        """The message that answers an interaction, or None if that does not come in time."""
        with suppress(TimeoutError):
            return (await interaction.answered(self.patience)).message
        return None

    async def think(self, *, on_the_clock=False):
        """Pause between taps. Those with no clock leave most of a life to those who take turns."""
        await asyncio.sleep(self.rng.uniform(0.02, 0.06 if on_the_clock else 0.8))

    def new_name(self):
        return f"sailor{next(self._numbers)}"

    def new_tab(self):
        self._tabs.append(tab := Tab(self.bot.env["SEABATTLE_WEB_URL"]))
        return tab

    def match_of(self, row):
        """The game in one of the `open_games`."""
        if row.id not in self._matches or self._matches[row.id].version != row.version:
            self._matches[row.id] = match_in(row)
        return self._matches[row.id]

    async def happened(self):
        """How often each kind of activity has happened so far."""
        rows = await self.store.rows("games", "winner IS NOT NULL")
        ended = Counter((row.mode, row.pace or row.rule_set) for row in rows if not row.on_page_0)
        found = {
            "games against the computer finished by buttons": ended[COMPUTER_MODE, "classic"]
            + ended[COMPUTER_MODE, "grid"],
            "live duels finished": ended[DUEL, "live"],
            "Classic dailies finished": ended[DAILY, "classic"],
            "daily posts": sum(len(channel.messages) for channel in self._posting),
            "career points": sum(row.points for row in await self.store.rows("careers")),
        }
        for group in self.groups:
            found |= await group.happened()
        return found

    async def audit(self):
        """Start once more, and check the boards, posts and stats against the stored games."""
        await self.store.hurry("games", "redraw_at")
        await self.store.hurry("daily_schedules", "post_at")
        # Nobody is playing any more. A reminder that is still to go out would restart a timer.
        await self.store.run("UPDATE games SET wake_at = NULL, call_at = NULL")
        await self.store.run("UPDATE games SET notice = NULL WHERE notice = 'reminder'")
        await self.store.run("UPDATE events SET wake_at = NULL WHERE kind IN ('raid', 'arena')")
        await self.bot.start(LONGEST_WAIT)
        for group in self.groups:
            await group.audit()
        await self.store.until("games", lambda rows: not any(row.redraw_at for row in rows))
        await self._check_daily_posts()
        stored = {match.id: match for match in await self.store.matches()}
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
        await check_careers(self.store)

    async def _watch(self):
        """One reading of the games serves everyone, in place of each member's list of games."""
        while True:
            await asyncio.sleep(0.25)
            await self.look_at_games()

    async def look_at_games(self):
        async with self._looking:  # Or an earlier reading could replace a later one.
            self.open_games = await self.store.games("ended_at IS NULL")

    async def _set_zones(self):
        zones = {self.guild: self.dates.classic_zone, self._sonar.guild: self.dates.sonar_zone}
        for guild, zone in zones.items():
            await self._schedule(guild.add_channel(), timezone=zone)

    async def _schedule_a_post(self):
        """In a server of its own. It falls due in the next few seconds, whatever they bring."""
        await self._schedule(channel := self.discord.add_guild().add_channel())
        soon = round((time.time() + self.rng.uniform(0, 4)) * 1000)
        await self.store.run(
            f"UPDATE daily_schedules SET post_at = {soon} WHERE guild_id = {channel.guild.id}"
        )

    async def _schedule(self, channel, **options):
        """Set up a daily post, and note whether the manager was told that it is."""
        admin, self._posting[channel] = self.discord.add_user(admin=True), False
        while not self._posting[channel]:
            asking = admin.slash(channel, "seabattle-admin daily", time="0:00", **options)
            answer = await self.attempt(asking)
            self._posting[channel] = bool(answer) and f"<#{channel.id}>" in answer.content

    async def _check_daily_posts(self):
        scheduled = {row.guild_id for row in await self.store.rows("daily_schedules")}
        await self.store.until(
            "posts",
            lambda rows: (
                scheduled <= {r.guild_id for r in rows if r.kind == DAILY and r.message_id}
            ),
        )
        for channel, was_told in self._posting.items():
            days = [message.buttons[0].custom_id for message in channel.messages]
            assert days or not (was_told or channel.guild.id in scheduled), "a post was missed"
            assert len(days) == len(set(days)) <= 2, f"posts: {days}"

    async def _recount(self, finished):
        counted, kept = Counter(), Counter()
        for match in filter(None, map(as_counted, finished)):
            if match.mode not in (COMPUTER_MODE, DUEL, DAILY):
                continue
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
            await self.attempt(self._act(table, self._look(table)))
            await self.think(on_the_clock=table["kind"] == "challenge")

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
        # The channel may still hold the games of members who have left the table.
        is_idle = all(row.player_0 != ann.id for row in self.open_games)
        if (
            not labels
            or "Rematch" in labels
            or (is_idle and not {*labels} & {*_WANTED} and not keys_on(message))
        ):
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
        if keys_on(message):
            rows = (row for row in self.open_games if row.id == control_of(message).subject)
            return user.click(
                message, key_to_tap(message, next(map(self.match_of, rows), None), rng)
            )
        if "Play" in labels:  # A reminder, for whoever it names.
            return (bob if f"<@{bob.id}>" in message.content else ann).click(message, "Play")
        return ann.slash(channel, "seabattle board")  # A refusal, which says to do so.
