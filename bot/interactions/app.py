"""The parts of a running bot that handlers and the scheduler share."""

from datetime import datetime

import discord

from bot.delivery.boards import Boards
from bot.delivery.channels import Channels
from bot.delivery.fleet_panels import FleetPanels
from bot.delivery.game_screens import Present
from bot.interactions.metrics import Metrics
from bot.interactions.pacing import RecentTaps
from seabattle.sessions.context import Context


class App:
    def __init__(
        self, client: discord.Client, context: Context, metrics: Metrics, present: Present
    ) -> None:
        self.client = client
        self.context = context
        self.metrics = metrics
        self.channels = Channels(client)
        self.panels = FleetPanels(context, present)
        self.boards = Boards(context, self.channels, self.panels, present)
        self.recent_taps = RecentTaps()
        self.reviewing: set[int] = set()
        """Members with a review under way. Each takes about a second of CPU, so one at a time."""

    def forget_expired(self, now: datetime) -> None:
        self.boards.handles.sweep(now)
        self.panels.handles.sweep(now)
        self.recent_taps.sweep(now)
