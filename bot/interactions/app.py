"""The parts of a running bot that handlers and the scheduler share."""

import discord

from bot.delivery.background import Background
from bot.delivery.boards import Boards
from bot.delivery.channels import Channels
from bot.delivery.fleet_panels import FleetPanels
from bot.delivery.game_screens import Present
from bot.delivery.requests import Requests
from bot.interactions.lull import Lull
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
        self.requests = Requests(client, context.uptime)
        self.channels = Channels(client, self.requests)
        self.background = Background()
        self.panels = FleetPanels(context, present, self.background)
        self.boards = Boards(context, self.channels, self.panels, present, self.background)
        self.recent_taps = RecentTaps()
        self.lull = Lull()

    def forget_expired(self) -> None:
        self.boards.handles.sweep()
        self.panels.sweep()
        self.recent_taps.sweep()
