"""The demo: the real bot in simcord's browser preview, on loopback, keeping nothing."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from seabattle.engine import CLASSIC, Level
from seabattle.features.computer import COMPUTER_MODE
from seabattle.hosting.demo import simulated_crew, simulated_past
from seabattle.hosting.installation import Installation
from seabattle.members import passes
from seabattle.model import Member, NewGame, Place, Subject
from seabattle.play import lobby

from .. import process
from ..settings import BadSetting
from .simulation import Simulation

MEMBERS = {
    "Admiral": Level.NORMAL,
    "Bosun": Level.HARD,
    "Cook": Level.MEDIUM,
    "Gunner": Level.HARD,
    "Lookout": Level.NORMAL,
    "Navigator": Level.NORMAL,
    "Purser": Level.NORMAL,
    "Stoker": Level.MEDIUM,
}
"""The demo's members, and the level that has played each one's past games."""

_WELCOME = (
    "This server is simulated: the computer played its members' past five weeks. "
    'Type `/seabattle play` to begin, and use "Viewing as" to be another member. '
    "To put the bot on a real server, run `python3 run.py setup`."
)
_FOLLOW_SECONDS = 0.25
_MEMBERS_PAUSE_SECONDS = 2


class Demo(Simulation):
    """A simulation in real time. simcord's clock moves only when told, so this keeps moving it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(Installation(folder), SystemRandom(), clicks_per_minute=0)
        self._clock_moved = asyncio.Event()

    async def set_up_server(self, port: int | None) -> Preview:
        """Set up a server with a simulated past and today's daily post. Returns its preview."""
        env = self.env
        guild = env.create_guild("Sea Battle demo")
        channel = guild.create_text_channel("sea-battle", topic="A simulated server")
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        members = [guild.add_member(env.create_user(name), roles=[role]) for name in MEMBERS]
        # Set up just before midnight, so that today's post is due once the clock catches up.
        midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        self._move_clock(midnight - timedelta(seconds=10))
        owner = guild.add_member(env.create_user("Harbourmaster"), roles=[role])
        await owner.slash(channel, "seabattle-admin daily", time="0:00")
        levels = {
            Member(one.id, name): MEMBERS[name] for one, name in zip(members, MEMBERS, strict=True)
        }
        self._levels = levels
        self._first_member = next(iter(levels)), Place(guild.id, channel.id)
        today = replace(self.bot.app.context, now=lambda: midnight)
        await simulated_past.fill(today, Place(guild.id, channel.id), levels)
        self._move_clock(datetime.now(UTC))
        for member in list(levels)[1:]:
            await simulated_crew.leave_fleets(self.bot.app.context, member, self._first_member[1])
        await env.settle()
        await owner.send(channel, _WELCOME)
        return env.preview(channel, viewers=members, layout="channel", port=port)

    async def link_to_a_game(self) -> str:
        """Start a game for the first member, and return a link that opens it on the touch board."""
        context, (member, place) = self.bot.app.context, self._first_member
        assert context.touch_board is not None
        wanted = NewGame(COMPUTER_MODE, CLASSIC, CLASSIC.default_level, private=True)
        # It belongs to no channel, so that it is not in the way of a game started in Discord.
        subject = str(Subject.game(await lobby.start(context, member, passes.NOWHERE, wanted)))
        code = await passes.new_link(context, member, place, subject)
        return context.touch_board.link(code, subject)

    async def play_other_members(self) -> None:
        """Have every member but the first answer challenges, join in and take their turns."""
        first_member, place = self._first_member
        while True:
            await self._idle(_MEMBERS_PAUSE_SECONDS)
            for member, level in self._levels.items():
                if member != first_member:
                    await simulated_crew.step(self.bot.app.context, member, level, place)

    async def follow_real_time(self, preview: Preview) -> None:
        """Keep the clock at real time, and refresh the page after background work.

        It never calls `settle`, because simcord turns away a click that comes during that.
        """
        requests, interactions = self.env.http_requests, self.env.backend.interactions
        recent_clicks, seen, is_behind = deque([0], maxlen=4), len(requests), False
        while True:
            await asyncio.sleep(_FOLLOW_SECONDS)
            self._move_clock(datetime.now(UTC))
            preview.capture_time = self.env.now()  # What "in 2 minutes" counts from.
            recent_clicks.append(len(interactions))
            paths, seen = [request.path for request in requests[seen:]], len(requests)
            # A page shows the answer to a click by itself, but not what the scheduler does.
            # A needless refresh would outdate the page under the next click.
            if any("/callback" in path for path in paths):
                is_behind = False
            elif paths:
                is_behind = True
            if is_behind and len(set(recent_clicks)) == 1:
                is_behind = False
                with suppress(simcord.SetupError):  # A click is being handled.
                    await preview.refresh()

    def _move_clock(self, to: datetime) -> None:
        self.env.backend.advance_clock(max((to - self.env.now()).total_seconds(), 0))
        self._clock_moved.set()

    async def _idle(self, seconds: float) -> None:
        until = self.env.now() + timedelta(seconds=seconds)
        while self.env.now() < until:
            self._clock_moved.clear()
            await self.env.external_wait(self._clock_moved.wait(), reason="for time to pass")


async def serve(
    port: int | None,
    announce: Callable[[str], None],
    announce_game: Callable[[str], None],
    *,
    is_still: bool = False,
) -> None:
    """Run the demo until it is stopped. It announces the simulated Discord, and then a game."""
    process.start_logging("warning")
    process.tune_performance()
    async with AsyncExitStack() as stack:
        demo = Demo(Path(stack.enter_context(TemporaryDirectory(prefix="seabattle-demo-"))))
        await demo.start()
        stack.push_async_callback(demo.stop)
        await demo.serve_page()
        try:
            preview = await stack.enter_async_context(await demo.set_up_server(port))
        except (OSError, simcord.SetupError) as error:
            raise BadSetting(f"The demo can't start: {error}. Try another --port.") from None
        stack.callback(asyncio.create_task(demo.follow_real_time(preview)).cancel)
        if not is_still:
            stack.callback(demo.run_as_bot(demo.play_other_members()).cancel)
        closed = asyncio.create_task(preview.wait_closed())
        process.on_stop_signal(closed.cancel)
        link = await demo.run_as_bot(demo.link_to_a_game())
        announce(preview.url)
        announce_game(link)
        await asyncio.wait([closed])
