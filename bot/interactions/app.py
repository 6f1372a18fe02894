"""The parts of Discord's front end that handlers and background work share."""

import asyncio
from collections.abc import Hashable, MutableMapping
from typing import Any

import discord

from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context

from ..delivery.background import Background
from ..delivery.boards import Boards
from ..delivery.channels import Channels
from ..delivery.game_screens import Present
from ..delivery.panels import Panels
from ..delivery.requests import Requests
from .metrics import Metrics

DOUBLE_TAP_SECONDS = 10


class App:
    def __init__(
        self, client: discord.Client, context: Context, metrics: Metrics, present: Present
    ) -> None:
        self.client = client
        self.context = context
        self.metrics = metrics
        self.requests = Requests(client, context.uptime)
        self.channels = Channels(client, self.requests)
        self.answering: set[asyncio.Task[Any]] = set()
        """The tasks that are answering an interaction."""
        self.background = Background()
        self.panels = Panels(context, present, self.background)
        self.boards = Boards(context, self.channels, self.panels, present, self.background)
        self.recent_taps: MutableMapping[Hashable, bool] = expiring(DOUBLE_TAP_SECONDS)
        """The last few seconds' taps, so that the second half of a double tap can be ignored."""
