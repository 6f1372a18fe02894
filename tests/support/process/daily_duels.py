"""The crowd's duels at daily pace: found, by invitation and public. All are fired ahead."""

import asyncio
import re
from collections import defaultdict
from itertools import count

import aiohttp

from bot.screens.controls import Control
from seabattle.features.private_duel import FOUND, INVITED
from seabattle.model import Pace, Phase
from seabattle.play.remarks import PHRASES
from tests.support.pages import Tab, number
from tests.support.process.daily_duel_audit import Record, audit
from tests.support.process.events import keys_on
from tests.support.process.page_players import ConnectionLost, answered
from tests.support.process.playing import control_of
from tests.support.process.tournaments import labels_of

FIND, AGREE, INVITE = "Find an opponent", "Play other servers too", "Invite a friend"
_CHANCE_OF_A_PHRASE, _CHANCE_OF_A_MISS = 0.08, 0.2
_SECONDS_TO_ANSWER = 6


class DailyDuelists:
    """Members of two servers, which are on different shards if there are two, and their guests."""

    def __init__(self, crowd):
        self.discord, self.store, self.rng = crowd.discord, crowd.store, crowd.rng
        self.bot, self.record, self.guests = crowd.bot, Record(), []
        self.happened, self._numbers, self._rows = {}, count(), []
        here, there = crowd.guild, self.discord.add_guild(shard=self.discord.shard_count - 1)
        rival = Member(self, here, on_page=True)
        self.members = [
            Finder(self, here, "grid", agrees=True),
            Finder(self, there, "grid", agrees=True, on_page=True),
            Finder(self, there, "classic"),
            Finder(self, there, "classic", on_page=True),
            Host(self, here, "grid"),
            Challenger(self, here, rival),
            rival,
        ]

    def start(self):
        works = [self._watch(), *(one.keep_playing() for one in self.members)]
        works += [self._be_guests(first) for first in (0, 1)]
        return [asyncio.create_task(work) for work in works]

    async def missing(self):
        """Check all that has happened, and list what a soak must include but has not yet."""
        self.happened = await audit(self.store, self.record)
        return [name for name, times in self.happened.items() if not times]

    async def audit(self):
        for player in self.members + self.guests:
            await player.close()
        await self.missing()

    @property
    def summary(self):
        counts = ", ".join(f"{name}: {times:,}" for name, times in self.happened.items())
        return f"Duels at daily pace add up. {counts}."

    def new_name(self):
        return f"sailor{next(self._numbers)}"

    def new_channel(self, guild):
        channel = guild.add_channel()
        channel.stored = _Remembering(self.record.messages)
        return channel

    def open_games(self, is_own):
        return [row for row in self._rows if not row.ended_at and is_own(row)]

    async def _be_guests(self, first):
        """Play one of each pair of guests, so that both try their link at once."""
        while True:
            for guest in self.guests[first::2]:
                await guest.keep_playing()
            await asyncio.sleep(0.02)

    async def _watch(self):
        """One reading of the games serves everyone, in place of each member's list of games."""
        while True:
            self._rows = [row for row in await self.store.rows("games") if row.pace == Pace.DAILY]
            await asyncio.sleep(0.4)


class _Remembering(dict):
    """A channel's messages. Those that ping are also kept apart, since they may be deleted."""

    def __init__(self, sent):
        self._sent = sent

    def __setitem__(self, key, message):
        if message.pings and not message.interaction_id:
            self._sent.append(message)
        super().__setitem__(key, message)


class Player:
    """Someone who takes one step at a time, and so can carry on after any kill."""

    def __init__(self, group):
        self.group, self.rng, self.record = group, group.rng, group.record
        self.name, self.tab, self.is_finished = group.new_name(), None, False
        self.match = self.side = self.aim = None
        """The game of this sitting, and the square to fire at until that is answered."""
        self._tried, self._done, self._is_connected = defaultdict(set), set(), False

    async def keep_playing(self):
        self._is_connected = False
        while not self.is_finished:
            try:
                await self.step()
            except (OSError, aiohttp.ClientError, ConnectionLost, TimeoutError):
                self._is_connected = False
            await asyncio.sleep(0.1)

    async def close(self):
        if self.tab:
            await self.tab.http.close()

    async def step(self):
        raise NotImplementedError

    async def sit_down(self, game_id, side):
        self.match, self.side, self.aim = await self.group.store.match(game_id), side, None

    def get_up(self):
        self._done.add(self.match.id)
        self.match = None

    def take_aim(self):
        """Mostly at a ship, so that a duel takes only a few lives. None once all are hit."""
        tried = self._tried[self.match.id]
        ships = [one for ship in self.match.game.fleets[1 - self.side] for one in ship.squares]
        if self.aim is None and (afloat := [one for one in ships if one not in tried]):
            anywhere = [one for one in self.match.rules.squares if one not in tried]
            self.aim = self.rng.choice(
                anywhere if self.rng.random() < _CHANCE_OF_A_MISS else afloat
            )
        return self.aim

    @property
    def seat(self):
        return self.record.seats[self.match.id, self.side]

    def note_shot(self, how=None):
        """The shot has its answer. `how` is the way it was fired, if the answer showed it."""
        if how:
            self.seat.answered.append(self.aim)
            self.record.ways[how] += 1
        self._tried[self.match.id].add(self.aim)
        self.aim = None

    async def do(self, do, **fields):
        if not self._is_connected:
            answered(await self.tab.connect())
            self._is_connected, self.tab.scene = True, None
        answer = answered(await self.tab.do(do, **fields))
        self.tab.received.clear()
        return answer

    async def play_on_page(self):
        game, scene = self.match.id, self.tab.scene
        if not (self._is_connected and scene and scene.get("id") == game):
            await self.do("open", subject=f"g{game}")
        elif scene["step"] != "fire" or not self.take_aim():
            self.get_up()
        elif self.rng.random() < _CHANCE_OF_A_PHRASE:
            self.seat.phrases_sent.append(name := self.rng.choice(list(PHRASES)))
            if "You said" in (await self.do("remark", game=game, phrase=name)).get("text", ""):
                self.seat.note_phrase_answered()
        else:
            square = number(self.aim, self.match.rules.size)
            self.seat.sent.append(self.aim)
            answer = await self.do("fire", game=game, seen=self.tab.seen, squares=[square])
            is_scene = answer["type"] == "game"
            scene = answer if is_scene else await self.do("open", subject=f"g{game}")
            if scene["type"] == "game" and square in dict(scene["waters"][1 - self.side]["shots"]):
                self.note_shot(f"shots {'ahead' if scene['is_ahead'] else 'in turn'} on pages")


class Member(Player):
    """A member who plays every game that they are in, by buttons or on the page."""

    def __init__(self, group, guild, *, on_page=False):
        super().__init__(group)
        self.user, self.channel = group.discord.add_user(self.name), group.new_channel(guild)
        self.on_page, self.screen = on_page, None

    @property
    def labels(self):
        return labels_of(self.screen) if self.screen and not self.screen.deleted else []

    @property
    def games(self):
        return self.group.open_games(lambda row: self.user.id in (row.player_0, row.player_1))

    async def step(self):
        if self.on_page and not self.tab and "Open board" in self.labels:
            await self._sign_in()
        elif self.match:
            await (self.play_on_page() if self.tab else self._play_by_buttons())
        elif row := next(filter(self._is_ready_for, self.games), None):
            await self.sit_down(row.id, int(row.player_1 == self.user.id))
        else:
            await self.seek()

    async def seek(self):
        """Take a step towards a new game."""

    async def show(self, interaction):
        """Take the answer as the screen. After a kill, the old screen is tapped again."""
        try:
            self.screen = (await interaction.answered(_SECONDS_TO_ANSWER)).message
        except TimeoutError:
            self.screen = None
            raise

    async def tap(self, label):
        await self.show(self.user.click(self.screen, label))

    def _is_ready_for(self, row):
        """In every other game, whoever made it plays only once they have been pinged."""
        waits = row.id % 2 and row.player_0 == self.user.id
        is_called = not waits or self.record.has_pinged(self.user.id, row.id)
        return row.phase == Phase.BATTLE and row.id not in self._done and is_called

    async def _sign_in(self):
        await self.tap("Open board")
        if "Open board" in self.labels and (link := self.screen.button("Open board").url):
            tab, self.screen = Tab(self.group.bot.env["SEABATTLE_WEB_URL"]), None
            try:
                if "ticket" in await tab.sign_in(link.partition("#")[2].partition("/")[0]):
                    self.tab = tab
            finally:
                if not self.tab:
                    await tab.http.close()

    async def _play_by_buttons(self):
        if not self.take_aim() or "Rematch" in self._labels_of_game():
            self.get_up()
        elif not (self._labels_of_game() and keys_on(self.screen)):
            await self._open_panel()
        elif "Say" in self.labels and self.rng.random() < _CHANCE_OF_A_PHRASE:
            await self._say()
        elif str(self.aim) in self.labels:
            await self._fire()
        elif "Back" in self.labels and self._offers_column_of_aim():
            self.note_shot()  # It was stored without an answer, or is known to be water.
        elif "Back" in self.labels:
            await self.tap("Back")
        elif (column := str(self.aim)[0]) in self.labels:
            await self.tap(column)
        else:
            self.note_shot()

    def _labels_of_game(self):
        """The labels on the screen, if it is the member's panel for this sitting's game."""
        ids = [one.custom_id for one in self.screen.buttons] if self.labels else []
        is_own = self.match.id in {Control.parse(one).subject for one in ids if one}
        return self.labels if is_own and self.screen.ephemeral else []

    def _offers_column_of_aim(self):
        return str(self.aim) in [one.label for one in self.screen.buttons]

    async def _open_panel(self):
        match = await self.group.store.match(self.match.id)
        if match.is_over:
            self.get_up()
        elif match.message_id and match.mode not in (FOUND, INVITED):
            board = self.group.discord.channels[match.place.channel_id].stored[match.message_id]
            panel = f"sb:fleet:{match.id}:{match.shots_fired}:"
            await self.show(self.user.click(board, custom_id=panel))
        elif self.labels and self.screen.ephemeral:
            await self.show(self.user.click(self.screen, custom_id=f"sb:play:{match.id}:0:"))
        else:
            await self.show(self.user.slash(self.channel, "seabattle games"))

    async def _fire(self):
        """If no answer comes, the same key is tapped again."""
        self.seat.sent.append(self.aim)
        await self.tap(str(self.aim))
        if not self._labels_of_game() or "Rematch" in self.labels:
            return
        is_ahead = re.search("Fire on!|All sunk", self.screen.content)
        self.note_shot(f"shots {'ahead' if is_ahead else 'in turn'} by buttons")

    async def _say(self):
        menu = (await self.user.click(self.screen, "Say").answered(_SECONDS_TO_ANSWER)).message
        if "Good game" in labels_of(menu):
            chosen = self.rng.choice(menu.buttons[: len(PHRASES)])
            self.seat.phrases_sent.append(Control.parse(chosen.custom_id).detail)
            answer = await self.user.click(menu, chosen.label).answered(_SECONDS_TO_ANSWER)
            if "You said" in answer.message.content:
                self.seat.note_phrase_answered()


class _Seeker(Member):
    def __init__(self, group, guild, rules, *, agrees=False, on_page=False):
        super().__init__(group, guild, on_page=on_page)
        self.rules, self.agrees, self._has_chosen = rules, agrees, False

    async def go_to_choices(self):
        """Take a step towards the choices under Play someone."""
        if "Events" not in self.labels:
            await self.show(self.user.slash(self.channel, "seabattle play"))
        else:
            await self.tap("Play someone")
        if INVITE in self.labels and not self._has_chosen:
            await self.show(self.user.select(self.screen, self.rules))
            self._has_chosen = INVITE in self.labels


class Finder(_Seeker):
    """A member who looks for an opponent whenever they have nothing to do and no fleet waiting."""

    async def seek(self):
        if any(row.phase == Phase.OFFERED and row.ready_0 for row in self.games):
            self.screen = None
        elif self.tab:
            if (scene := await self.do("find-opponent")).get("step") == "place":
                scene = await self.do("confirm", game=scene["id"], side=0, draft=scene["draft"])
            if scene.get("step") == "fire":
                await self._take(scene["id"], scene["own"])
            else:
                await asyncio.sleep(0.5)
        elif "Start battle" in self.labels:
            await self._look("Start battle")
        elif self.agrees and AGREE in self.labels:
            await self.tap(AGREE)
        elif INVITE in self.labels:
            await self._look(FIND)
        else:
            await self.go_to_choices()

    async def _look(self, label):
        await self.tap(label)
        if "Start battle" not in self.labels and self.labels and keys_on(self.screen):
            await self._take(control_of(self.screen).subject, 1)

    async def _take(self, game_id, side):
        if side == 1:
            self.record.takers[game_id].add(self.user.id)
        await self.sit_down(game_id, side)


class Host(_Seeker):
    """A member who invites a friend, and gives each link to two."""

    async def seek(self):
        waiting = [row.id for row in self.games if row.phase == Phase.OFFERED]
        if code := self.screen and re.search(r"#invite/([\w-]+)", self.screen.content):
            self.screen = None
            self.group.guests += [Guest(self.group, code[1]) for _ in range(2)]
        elif not all(one.is_finished for one in self.group.guests):
            return
        elif waiting and self.labels:  # Its link was lost with the answer.
            await self.show(
                self.user.click(self.screen, custom_id=f"sb:invitation:{waiting[0]}:0:")
            )
        elif INVITE in self.labels:
            await self.tap(INVITE)
        else:
            await self.go_to_choices()


class Challenger(Member):
    """A member who challenges one rival on a public board, in a new channel each time."""

    def __init__(self, group, guild, rival):
        super().__init__(group, guild)
        self.rival, self._board_channel = rival, None

    async def seek(self):
        posts = self._board_channel.messages if self._board_channel else []
        if offer := next((one for one in posts if "Accept" in labels_of(one)), None):
            await self.rival.user.click(offer, "Accept").answered(_SECONDS_TO_ANSWER)
            await asyncio.sleep(0.5)
        elif not any(row.phase == Phase.BATTLE for row in self.games):
            self._board_channel = channel = self.group.new_channel(self.channel.guild)
            terms = {"opponent": self.rival.user, "rules": "grid", "pace": "daily"}
            challenge = self.user.slash(channel, "seabattle challenge", **terms)
            await challenge.answered(_SECONDS_TO_ANSWER)


class Guest(Player):
    """Someone who has a link, and plays its game if they get the seat."""

    def __init__(self, group, code):
        super().__init__(group)
        self.code, self._game = code, None
        self.tab = Tab(group.bot.env["SEABATTLE_WEB_URL"])

    async def step(self):
        if self.match:
            await self.play_on_page()
            self.is_finished = self.match is None
        elif self._game:
            await self.sit_down(self._game, 1)
        else:
            answer = await self.tab.answer_invitation(self.code, self.name)
            if "ticket" in answer:
                self._game = int(answer["subject"].removeprefix("g"))
                self.record.seated[self._game].add(self.name)
            else:
                self.record.turned_away += "has been used" in answer["problem"]
                self.is_finished = True
