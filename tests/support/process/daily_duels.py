"""The crowd's duels at daily pace: found, by invitation and public. All are fired ahead."""

import asyncio
import re

from seabattle.features.duel import DUEL
from seabattle.model import Phase
from tests.support.process import daily_duel_audit
from tests.support.process.events import keys_on, post_with
from tests.support.process.members import Group, Member, Player
from tests.support.process.playing import control_of

FIND, AGREE, INVITE = "Find an opponent", "Play other servers too", "Invite a friend"


class DailyDuelists(Group):
    """Members of two servers, which are on different shards if there are two, and their guests."""

    audit, happened = daily_duel_audit.audit, daily_duel_audit.happened

    def __init__(self, crowd):
        super().__init__(crowd)
        self.record, self.guests = daily_duel_audit.Record(), []
        here, there = crowd.guild, self.discord.add_guild(shard=self.discord.shard_count - 1)
        rival = Duelist(self, here, on_page=True)
        self.players = [
            Finder(self, here, "grid", agrees=True),
            Finder(self, there, "grid", agrees=True, on_page=True),
            Finder(self, there, "classic"),
            Finder(self, there, "classic", on_page=True),
            Host(self, here, "grid"),
            Challenger(self, here, rival),
            rival,
        ]

    def works(self):
        return [*super().works(), *map(self._be_guests, (0, 1))]

    def new_channel(self, guild):
        channel = guild.add_channel()
        channel.stored = _Remembering(self.record.messages)
        return channel

    async def _be_guests(self, first):
        """Play one of each pair of guests, so that both try their link at once."""
        while True:
            for guest in self.guests[first::2]:
                await guest.keep_playing()
            await asyncio.sleep(0.05)


class _Remembering(dict):
    """A channel's messages. Those that ping are also kept apart, since they may be deleted."""

    def __init__(self, sent):
        self._sent = sent

    def __setitem__(self, key, message):
        if message.pings and not message.interaction_id:
            self._sent.append(message)
        super().__setitem__(key, message)


class _FiresAhead(Player):
    def kind_of_shot(self, is_ahead):
        return "shots ahead" if is_ahead else "shots in turn"


class Duelist(_FiresAhead, Member):
    def __init__(self, group, guild, *, on_page=False):
        super().__init__(group, group.new_channel(guild), on_page=on_page)

    def is_ready_for(self, row):
        """In every other game, whoever made it plays only once they have been pinged."""
        waits = row.id % 2 and row.player_0 == self.user.id
        is_due = super().is_ready_for(row)
        return is_due and (not waits or self.group.record.has_pinged(self.user.id, row.id))

    async def open_panel(self):
        match = await self.store.match(self.match.id)
        if match.message_id and match.mode == DUEL:
            board = self.group.discord.channels[match.place.channel_id].stored[match.message_id]
            panel = f"sb:fleet:{match.id}:{match.shots_fired}:"
            await self.show(self.user.click(board, custom_id=panel))
        else:
            await super().open_panel()


class _Seeker(Duelist):
    def __init__(self, group, guild, rules, *, agrees=False, on_page=False):
        super().__init__(group, guild, on_page=on_page)
        self.rules, self.agrees, self._has_chosen = rules, agrees, False

    @property
    def is_at_choices(self):
        return self._has_chosen and INVITE in self.labels

    async def go_to_choices(self):
        """Take a step towards the choices under Play someone, with the rules chosen."""
        if INVITE in self.labels:
            await self.show(self.user.select(self.screen, self.rules))
            self._has_chosen = INVITE in self.labels
        elif "Play someone" in self.labels:
            await self.tap("Play someone")
        else:
            await self.show(self.user.slash(self.channel, "seabattle play"))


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
        elif self.is_at_choices:
            await self._look(FIND)
        else:
            await self.go_to_choices()

    async def _look(self, label):
        await self.tap(label)
        if "Start battle" not in self.labels and self.labels and keys_on(self.screen):
            await self._take(control_of(self.screen).subject, 1)

    async def _take(self, game_id, side):
        if side == 1:
            self.group.record.takers[game_id].add(self.user.id)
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
        elif self.is_at_choices:
            await self.tap(INVITE)
        else:
            await self.go_to_choices()


class Challenger(Duelist):
    """A member who challenges one rival on a public board, in a new channel each time."""

    def __init__(self, group, guild, rival):
        super().__init__(group, guild)
        self.rival = rival

    async def seek(self):
        channels = (self.group.discord.channels[row.channel_id] for row in self.games)
        if offer := next(filter(None, (post_with(one, "Accept") for one in channels)), None):
            await self.crowd.attempt(self.rival.user.click(offer, "Accept"))
        elif not self.games:
            channel = self.group.new_channel(self.channel.guild)
            terms = {"opponent": self.rival.user, "rules": "grid", "pace": "daily"}
            await self.crowd.attempt(self.user.slash(channel, "seabattle challenge", **terms))
            await asyncio.sleep(0.3)  # For the crowd to see it.


class Guest(_FiresAhead):
    """Someone who has a link, and plays its game if they get the seat."""

    def __init__(self, group, code):
        super().__init__(group)
        self.code, self._game = code, None
        self.tab = self.crowd.new_tab()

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
                self.group.record.seated[self._game].add(self.name)
            else:
                self.group.record.turned_away += "has been used" in answer["problem"]
                self.is_finished = True
