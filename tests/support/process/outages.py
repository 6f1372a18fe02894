"""Spells of trouble for a crowd to play through, and a bot whose turns are short enough to lose."""

import asyncio

import psutil

TURN_SECONDS = 6
CLOCK_FILE = "clock-error"


def slowness():
    """How many times longer than usual everything is given, because the machine is busy."""
    return max(1, psutil.getloadavg()[0] / (2 * psutil.cpu_count()))


def hurried_bot(slower=1):
    """A prelude that quickens the real bot, and makes its wall clock wrong by what a file says.

    All of its times stretch together when it is `slower`, as the spells of trouble do.
    """
    return f"""
from datetime import UTC, datetime, timedelta
from pathlib import Path
import discord
from seabattle.db import due
from seabattle.features.events.arena import kind as arena, mode as arena_duel
from seabattle.features.events.hunt.kind import HuntKind
from seabattle.features.events.kind import EventKind
from seabattle.model import Pace, Phase, timers
from seabattle.play import matches
from seabattle.posts import posting
from seabattle.runtime import queues, scheduler, uptime
second = timedelta(seconds={slower})
timers.LIVE[Phase.BATTLE], timers.WARNING[Pace.LIVE] = {TURN_SECONDS} * second, 2 * second
scheduler.TICK_SECONDS, uptime.BEAT, uptime.DOUBT_SECONDS = 0.2, second / 2, {40 * slower}
queues.GIVE_WAY_SECONDS = 0.02
HuntKind.look_for_post_after, EventKind.look_for_post_after = 3 * second, second
due.LEASE = matches.REDRAW_AFTER = matches.PAUSE_BEFORE_CALL = posting.FIRST_RETRY = second
arena.BREATHER, arena.WAIT_FOR_SOMEONE_NEW, arena_duel.TO_FIRE = second, second, 30 * second
error = lambda: timedelta(seconds=int(Path("{CLOCK_FILE}").read_text()))
discord.utils.utcnow = lambda: datetime.now(UTC) + error()
"""


class Outages:
    """Each spell lasts up to two turns, so it would cost a game if its time were counted."""

    def __init__(self, discord, bot, guild, rng):
        self.discord, self.bot, self.guild, self.rng = discord, bot, guild, rng
        self.spells = [
            self.rate_limit,
            self.errors,
            self.unavailable,
            self.latency,
            self.wrong_clock,
        ]
        self.history = []
        rng.shuffle(self.spells)
        self._set_clock(0)

    async def spell(self, turn_seconds):
        """Lasts until it is over or cancelled."""
        chosen = self.spells[len(self.history) % len(self.spells)]
        self.history.append(chosen.__name__)
        seconds = self.rng.uniform(0.5, 2 * turn_seconds)
        try:
            chosen(seconds)
            await asyncio.sleep(seconds)
        finally:
            self.discord.clear_faults()
            self.discord.latency = 0
            self._set_clock(0)
            if not self.guild.available:
                self.guild.set_available(True)

    def rate_limit(self, seconds):
        self.discord.fail("*", "/channels/*", status=429, retry_after=seconds, is_global=True)

    def errors(self, _):
        self.discord.fail("*", "/*", status=self.rng.choice([500, 502, 503]), times=10**6)

    def unavailable(self, _):
        self.guild.set_available(False)

    def latency(self, _):
        self.discord.latency = self.rng.uniform(0.2, 0.8)

    def wrong_clock(self, _):
        self._set_clock(self.rng.choice([-3600, 3600, 30 * 86400]))

    def _set_clock(self, error):
        (draft := self.bot.data_dir / "draft").write_text(str(error))
        draft.replace(self.bot.data_dir / CLOCK_FILE)
