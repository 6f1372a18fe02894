"""A crowd's members who play on private panels or pages, and the record of what they fired."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import aiohttp

from bot.screens.controls import Control
from seabattle.model import Phase
from seabattle.play.remarks import PHRASES
from tests.support.pages import number
from tests.support.process.events import keys_on
from tests.support.process.page_players import ConnectionLost, answered
from tests.support.process.playing import key_towards
from tests.support.process.tournaments import labels_of

BY_BUTTONS, ON_PAGES = FRONT_ENDS = "by buttons", "on pages"


@dataclass
class SeatRecord:
    sent: list = field(default_factory=list)
    answered: list = field(default_factory=list)
    phrases_sent: list = field(default_factory=list)
    """From the last one that was answered, if any was."""
    phrases_answered: int = 0

    def note_phrase_answered(self):
        del self.phrases_sent[:-1]
        self.phrases_answered += 1

    def check(self, match, side):
        """Each answered shot is stored once and in order, in the game or ahead. No other is."""
        stored = [shot.square for shot in match.game.target_of(side).shots]
        if side != (match.side_to_fire if match.winner is None else match.winner):
            stored += match.ahead
        story = f"game {match.id}, side {side}: {self}, but stored {stored}"
        assert len(stored) == len(set(stored)), f"a shot was repeated in {story}"
        assert _is_within(self.answered, stored), f"a shot was lost in {story}"
        assert _is_within(stored, self.sent), f"a shot was never sent in {story}"
        remark = match.seats[side].remark
        assert remark[0] in self.phrases_sent if remark else not self.phrases_answered, story


def _is_within(some, whole):
    """Whether one list is another with some items left out."""
    rest = iter(whole)
    return all(one in rest for one in some)


class Group:
    """Members who do one kind of thing in a crowd."""

    def __init__(self, crowd):
        self.crowd, self.discord, self.store = crowd, crowd.discord, crowd.store
        self.players, self.counts = [], Counter()
        self.seats = defaultdict(SeatRecord)
        """By game and side."""

    def works(self):
        return [one.keep_playing() for one in self.players]

    def check_shots(self, games):
        """Check every side of these games, which must be all that the group has played."""
        for match in games:
            for side in range(len(match.players)):
                self.seats[match.id, side].check(match, side)
        assert {game for game, _side in self.seats} <= {one.id for one in games}, "a game was lost"


class Player:
    """Someone who takes one step at a time, and so can carry on after any kill."""

    chance_of_a_miss, chance_of_a_phrase = 0.2, 0.08
    is_on_the_clock = False

    def __init__(self, group):
        self.group, self.crowd, self.store = group, group.crowd, group.store
        self.rng, self.name = self.crowd.rng, self.crowd.new_name()
        self.tab, self.is_finished = None, False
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
            await self.crowd.think(on_the_clock=self.is_on_the_clock)

    async def step(self):
        raise NotImplementedError

    def kind_of_shot(self, is_ahead):
        """What its shots are counted as."""
        raise NotImplementedError

    async def sit_down(self, game_id, side):
        self.match, self.side, self.aim = await self.store.match(game_id), side, None

    def get_up(self):
        self._done.add(self.match.id)
        self.match = None

    def take_aim(self):
        """Mostly at a ship, so that a game takes only a few lives. None once all are hit."""
        tried = self._tried[self.match.id]
        ships = [one for ship in self.match.game.fleets[1 - self.side] for one in ship.squares]
        if self.aim is None and (afloat := [one for one in ships if one not in tried]):
            anywhere = [one for one in self.match.rules.squares if one not in tried]
            misses = self.rng.random() < self.chance_of_a_miss
            self.aim = self.rng.choice(anywhere) if misses else afloat[0]
        return self.aim

    @property
    def seat(self):
        return self.group.seats[self.match.id, self.side]

    def note_shot(self, front_end=None, is_ahead=False):
        """The shot has its answer. `front_end` is where it was fired, if the answer showed it."""
        if front_end:
            self.seat.answered.append(self.aim)
            self.group.counts[f"{self.kind_of_shot(is_ahead)} {front_end}"] += 1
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
        elif scene["step"] == "over" or not self.take_aim():
            self.get_up()
        elif scene["step"] != "fire":
            await self.do("open", subject=f"g{game}")
        elif self.rng.random() < self.chance_of_a_phrase:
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
                self.note_shot(ON_PAGES, scene["is_ahead"])


class Member(Player):
    """A member who plays every game that they are in, by buttons or on the page."""

    def __init__(self, group, channel, *, on_page=False):
        super().__init__(group)
        self.user, self.channel = group.discord.add_user(self.name), channel
        self.on_page, self.screen = on_page, None

    @property
    def labels(self):
        return labels_of(self.screen) if self.screen and not self.screen.deleted else []

    @property
    def games(self):
        own = self.user.id
        return [row for row in self.crowd.open_games if own in (row.player_0, row.player_1)]

    async def step(self):
        if self.match and self.on_page and not self.tab:
            await self.sign_in()
        elif self.match:
            await (self.play_on_page() if self.tab else self._play_by_buttons())
        elif row := next(filter(self.is_ready_for, self.games), None):
            await self.sit_down(row.id, int(row.player_1 == self.user.id))
        else:
            await self.seek()

    async def seek(self):
        """Take a step towards a new game."""

    def is_ready_for(self, row):
        return row.phase == Phase.BATTLE and row.id not in self._done

    async def show(self, interaction):
        """Take the answer as the screen. After a kill, the old screen is tapped again."""
        try:
            self.screen = (await interaction.answered(3 * self.crowd.patience)).message
        except TimeoutError:
            self.screen = None
            raise

    async def tap(self, label):
        await self.show(self.user.click(self.screen, label))

    async def sign_in(self):
        await self.show(self.user.slash(self.channel, "seabattle play"))
        if "Open board" in self.labels:
            link, self.screen = self.screen.button("Open board").url, None
            tab = self.crowd.new_tab()
            if "ticket" in await tab.sign_in(link.partition("#")[2].partition("/")[0]):
                self.tab, self._is_connected = tab, False

    async def open_panel(self):
        if self.labels and self.screen.ephemeral:
            await self.show(self.user.click(self.screen, custom_id=f"sb:play:{self.match.id}:0:"))
        else:
            await self.show(self.user.slash(self.channel, "seabattle games"))

    async def _play_by_buttons(self):
        if not self.take_aim():
            self.get_up()
        elif not (self._labels_of_game() and keys_on(self.screen)):
            if (await self.store.match(self.match.id)).is_over:
                self.get_up()
            else:
                await self.open_panel()
        elif "Say" in self.labels and self.rng.random() < self.chance_of_a_phrase:
            await self._say()
        elif (key := key_towards(self.screen, self.aim)) == str(self.aim):
            await self._fire()
        elif key:
            await self.tap(key)
        else:
            self.note_shot()  # It was stored without an answer, or is known to be water.

    def _labels_of_game(self):
        """The labels on the screen, if it is the member's panel for this sitting's game."""
        ids = [one.custom_id for one in self.screen.buttons] if self.labels else []
        is_own = self.match.id in {Control.parse(one).subject for one in ids if one}
        return self.labels if is_own and self.screen.ephemeral else []

    async def _fire(self):
        """If no answer comes, the same key is tapped again."""
        self.seat.sent.append(self.aim)
        await self.tap(str(self.aim))
        if self._labels_of_game() and re.search(rf"\b{self.aim}: ", self.screen.content):
            self.note_shot(BY_BUTTONS, bool(re.search("Fire on!|All sunk", self.screen.content)))

    async def _say(self):
        patience = 3 * self.crowd.patience
        menu = (await self.user.click(self.screen, "Say").answered(patience)).message
        if "Good game" in labels_of(menu):
            chosen = self.rng.choice(menu.buttons[: len(PHRASES)])
            self.seat.phrases_sent.append(Control.parse(chosen.custom_id).detail)
            answer = await self.user.click(menu, chosen.label).answered(patience)
            if "You said" in answer.message.content:
                self.seat.note_phrase_answered()
