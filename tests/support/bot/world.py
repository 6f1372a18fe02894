"""The real bot under simcord, with members who act as people do."""

from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from random import Random

import discord
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage
from sqlalchemy import select

from bot.runtime.demo.simulation import Simulation
from bot.screens.controls import Control
from seabattle.db.tables import metadata
from seabattle.engine import format_fleet
from seabattle.model import Member
from seabattle.play import games, matches
from seabattle.play.session import enter
from tests.support.databases import create_tables
from tests.support.pages import Tab

MINUTE, HOUR, DAY = 60, 3600, 86400


class Shown(ResponseMessage):
    """A message, always as it is now."""

    @property
    def buttons(self):
        items = (item for row in self._message.components for item in row["components"])
        return {item["label"]: item for item in items if "label" in item}

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    @property
    def files(self):
        cdn = self._env.backend.cdn
        return [(cdn.get(file["url"]), file["description"]) for file in self._message.attachments]

    @property
    def text(self):
        """The content and every embed."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.title, embed.description]
            parts += [f"{field.name}\n{field.value}" for field in embed.fields]
        return "\n".join(filter(None, parts))

    @property
    def pings(self):
        return self._message.ping_user_ids + self._message.ping_role_ids

    @property
    def game_id(self):
        """The id of the game or event that its first button is about."""
        return Control.parse(next(iter(self.buttons.values()))["custom_id"]).subject


class Player:
    """Each action returns the last message that it made or changed."""

    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self.id = actor.id

    def at(self, channel):
        return Player(self.world, self.actor, channel)

    async def slash(self, name, **options):
        name = name if name.startswith("seabattle") else f"seabattle {name}"
        where = [self.channel] if self.channel else []
        return self.answer(await self.actor.slash(*where, name, **options))

    async def click(self, message, label):
        return self.answer(await self.actor.click(message, label=label))

    async def select(self, message, value):
        """On whichever of the message's menus offers it."""
        (menu,) = (
            item["custom_id"]
            for row in message._message.components
            for item in row["components"]
            if value in [option["value"] for option in item.get("options", ())]
        )
        return self.answer(await self.actor.select(message, [value], custom_id=menu))

    async def link(self, message):
        return (await self.click(message, "Open board")).buttons["Open board"]["url"]

    async def open_board(self, message):
        """A page that has followed this message's Open board link."""
        return await self.world.tab().follow(await self.link(message))

    async def open_home(self, subject=""):
        """A page that has followed the link in `/seabattle play`, and then opened a subject."""
        link = (await self.slash("play")).buttons["Open board"]["url"]
        tab = await self.world.tab().follow(link)
        if subject:
            await tab.do("open", subject=subject)
        return tab

    async def type(self, message, text):
        form = await self.actor.click(message, label="Type")
        return self.answer(await self.actor.submit_modal(form, {"text": text}))

    async def suggestions(self, text, name="seabattle fire", option="square"):
        choices = await self.actor.autocomplete(self.channel, name, option, text)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    async def fire(self, board, square):
        """One tap if the square is on offer, and otherwise two."""
        square = str(square)
        if square not in board.buttons:
            await self.click(board, square[0])
        return await self.click(board, square)

    async def start(self, **options):
        """A game against the computer, up to its first shot."""
        shown = await self.slash("new", **options)
        return await self.click(shown, "Start battle") if shown.ephemeral else shown

    async def challenge(self, **options):
        """The challenge itself, and not any setup panel that follows it."""
        shown = await self.slash("challenge", **options)
        return self.world.public(self.channel)[-1] if shown.ephemeral else shown

    async def page(self, command, label, **options):
        """Open one page of a review or of stats."""
        return await self.click(await self.slash(command, **options), label)

    async def summary(self, **options):
        """The summary of a member's figures, or their profile if they have none."""
        profile = await self.slash("stats", **options)
        return await self.click(profile, "Summary") if "Summary" in profile.buttons else profile

    async def resign(self, board):
        await self.click(await self.click(board, "Resign"), "Yes, resign")

    async def erase(self):
        question = await self.click(await self.slash("data"), "Delete my data")
        await self.click(question, "Yes, delete")

    async def win(self, board, misses=0):
        """Sink the fleet, with a look at the database to find it."""
        match = await self.world.match(board)
        for square in [*water(match, 1)[:misses], *ships(match, 1)]:
            if square not in match.game.target_of(0).tried:
                await self.fire(board, square)

    def answer(self, result):
        assert result.acknowledged
        messages = [message for message in (result.response, *result.followups) if message]
        shown = Shown(self.world.env, messages[-1]._message)
        assert all(len(alt) <= 1024 for _, alt in shown.files)
        return shown


class World(Simulation):
    async def start(self):
        await super().start()
        self.tabs = []
        # Nothing may depend on a DM.
        self.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
        self.guild, self.channel = await self.server()
        self.ann, self.bob, self.cat = (self.join(name) for name in ("ann", "bob", "cat"))
        self.admin = self.manager(self.guild, self.channel)

    async def restart(self, down_seconds=0, while_down=None):
        """Replace the bot with a new one, keeping only the database and the page's port."""
        await self._page.aclose()
        await self.bot.wind_down()
        await self._database.aclose()
        if while_down:
            await while_down()
        self.env.backend.advance_clock(down_seconds)
        await self.env.restart_bot(await self._new_bot())
        if self._settings.web_port:
            await self.serve_page()

    async def pass_time(self, seconds):
        """Move the clock in one step, and let the bot do what has fallen due."""
        self.env.backend.advance_clock(seconds)
        await self.env.settle(idle=0.002)

    def tab(self, **options):
        tab = Tab(self.context.touch_board.url, **options)
        self.tabs.append(tab)
        return tab

    async def server(self):
        guild = self.env.create_guild()
        channel = guild.create_text_channel("general")
        await self.env.settle()
        return guild, channel

    def channel_denying(self, *permissions):
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.guild.create_text_channel("closed", overwrites={self.guild.me: overwrite})

    async def restrict(self, player, channel=None, **permissions):
        """Change what one member may do in a channel."""
        await self.env.settle()
        channel = self.bot.get_channel((channel or self.channel).id)
        member = await channel.guild.fetch_member(player.id)
        await channel.set_permissions(member, **permissions)
        await self.env.settle()

    def group_chat(self):
        """A channel whose interactions arrive as those of other people's DM or group chat do."""

        def disguise(event):
            event["user"] = event.pop("member")["user"]
            del event["guild_id"]
            event["data"].get("resolved", {}).pop("members", None)
            event |= {"context": 2, "channel": {"id": event["channel_id"], "type": 3}}

        return self._channel_without_bot(disguise)

    def guest_server(self):
        """A channel in a server that has installed nothing."""

        def disguise(event):
            guild_id = str(self.guild.id + 1)
            event |= {"guild_id": guild_id, "channel": event["channel"] | {"guild_id": guild_id}}
            event.pop("guild", None)

        return self._channel_without_bot(disguise)

    def _channel_without_bot(self, disguise):
        channel, emit = self.guild.create_text_channel("elsewhere"), self.env.backend.emit

        def disguising(name, event):
            if name == "INTERACTION_CREATE" and event["channel_id"] == str(channel.id):
                event["authorizing_integration_owners"] = {"1": str(self.ann.id)}
                disguise(event)
            emit(name, event)

        self.env.backend.emit = disguising
        for method in ("GET", "POST", "PATCH", "DELETE"):
            path = f"/channels/{channel.id}*"
            self.env.inject_error(method, path, status=403, code=50001, times=None)
        return channel

    def speak(self, locale, *players):
        """Set the language of these members' Discord, or of everyone's."""
        emit, ids = self.env.backend.emit, [str(player.id) for player in players]

        def localising(name, event):
            if name == "INTERACTION_CREATE":
                user = event.get("member", event)["user"]
                event |= {"locale": locale} if user["id"] in ids or not ids else {}
            emit(name, event)

        self.env.backend.emit = localising

    def join(self, who, guild=None, channel=None, **member):
        user = self.env.create_user(who) if isinstance(who, str) else who.actor.user
        return Player(
            self, (guild or self.guild).add_member(user, **member), channel or self.channel
        )

    def manager(self, guild, channel):
        role = guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        return self.join("admin", guild, channel, roles=[role])

    def prize_role(self, name="champion"):
        return self.guild.create_role(name)

    @property
    def context(self):
        return self.bot.app.context

    def public(self, channel=None):
        messages = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [shown for one in messages if not (shown := Shown(self.env, one)).ephemeral]

    def private(self, player):
        """The messages that only this member sees, oldest first."""
        stored = self.env.backend.messages[player.channel.id]
        seen = player.channel.history(viewer=player.actor)
        return [shown for one in seen if (shown := Shown(self.env, stored[one.id])).ephemeral]

    async def double_tap(self, player, message, label):
        tap = (player, message, message.buttons[label]["custom_id"])
        results = self.burst(tap, tap)
        await self.env.settle()
        assert all(result.acknowledged for result in results)

    async def go_to(self, moment):
        await self.pass_time((datetime.fromisoformat(moment) - self.env.now()).total_seconds())

    async def match(self, board):
        return await matches.load(self.context, getattr(board, "game_id", board))

    @asynccontextmanager
    async def elsewhere(self, player, game):
        """A member's session from outside Discord. No time passes, so no repair can run."""
        member = Member(player.id, player.actor.user.name)
        with self.env._bot_scope():  # For the simulated clock.
            async with enter(self.context, getattr(game, "game_id", game), member) as session:
                yield session
        await self.env.settle()

    async def overwrite(self, board, **columns):
        async with self.context.database.write() as connection:
            await games.note(connection, getattr(board, "game_id", board), **columns)

    async def leave_one_shot(self, board, misses=0):
        """Store all but the last shot of a one-sided game, which is quicker. Returns that one."""
        match = await self.match(board)
        *earlier, last = map(str, [*water(match, 1)[:misses], *ships(match, 1)])
        await self.overwrite(board, shots=" ".join(earlier))
        return last

    async def rig(self, board, side, fleet):
        text = fleet if isinstance(fleet, str) else format_fleet(fleet)
        await self.overwrite(board, **{f"fleet_{side}": text})

    async def dump(self, *only):
        async with self.context.database.read() as connection:
            return {
                name: [row._asdict() for row in await connection.execute(select(table))]
                for name, table in metadata.tables.items()
                if name in only or not only
            }

    async def duel(self, one=None, other=None, **options):
        """A duel up to its first shot: the board, who fires first, and who second."""
        one, other = one or self.ann, other or self.bob
        board = await one.challenge(opponent=other.actor, **options)
        panel = await other.click(board, "Accept")
        if (await self.match(board)).phase == "setup":
            await other.click(panel, "Start battle")
            await one.click(await one.click(board, "My fleet"), "Start battle")
        first = (await self.match(board)).game.turn
        return board, (one, other)[first], (other, one)[first]

    async def finish(self, board, winner, loser, shots_left=0):
        """The winner only hits, and the loser only misses."""
        side = (match := await self.match(board)).players.index(winner.id)
        while not match.is_over:
            turn = match.game.turn
            wanted = ships(match, 1 - turn) if turn == side else water(match, 1 - turn)
            left = [square for square in wanted if square not in match.game.target_of(turn).tried]
            if turn == side and len(left) == shots_left:
                return left
            await (winner if turn == side else loser).fire(board, left[0])
            match = await self.match(match.id)
        return []

    def burst(self, *clicks):
        """Deliver (player, message, custom id) clicks in one instant, ids as given."""
        results, backend = [], self.env.backend
        for player, message, custom_id in clicks:
            record, payload = base_payload(
                backend,
                type=3,
                channel_id=message.channel_id,
                guild_id=player.actor.guild.id,
                user_id=player.id,
                data={"custom_id": custom_id, "component_type": 2},
            )
            record.source_message_id = message.id
            payload["message"] = dict(message_payload(backend, message._message))
            backend.emit("INTERACTION_CREATE", payload)
            results.append(InteractionResult(self.env, record))
        return results

    async def press(self, player, message, custom_id):
        """Click a button that the message may no longer have."""
        (result,) = self.burst((player, message, custom_id))
        await self.env.settle()
        return player.answer(result)


@asynccontextmanager
async def running_world(installation, seed=1, clicks_per_minute=0):
    create_tables(installation)
    world = World(installation, Random(seed), clicks_per_minute)
    await world.start()
    try:
        yield world
        world.env.raise_errors()
    finally:
        for tab in world.tabs:
            await tab.http.close()
        await world.stop()


def ships(match, side):
    return [square for ship in match.game.fleets[side] for square in ship.squares]


def water(match, side):
    taken = ships(match, side)
    return [square for square in match.rules.squares if square not in taken]


def jump(world, wrong_by):
    world.context.now = lambda: discord.utils.utcnow() + timedelta(seconds=wrong_by)


async def set_clock(world, wrong_by):
    jump(world, wrong_by)
    await world.pass_time(2)
