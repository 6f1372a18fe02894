"""Open "My fleet" panels, kept current for as long as their tokens last."""

from datetime import datetime

from bot.delivery.failures import Undelivered
from bot.delivery.game_screens import Present
from bot.delivery.handles import Handles
from bot.delivery.reply import Reply
from bot.screens.screen import Screen
from seabattle.model import MatchView
from seabattle.sessions.context import Context
from seabattle.sessions.holding import HeldGame


class FleetPanels:
    """One panel a player: the last that they opened or refreshed."""

    def __init__(self, context: Context, present: Present) -> None:
        self._context = context
        self._present = present
        self.handles: Handles[tuple[int, int]] = Handles()

    async def open(self, reply: Reply, view: MatchView) -> None:
        handle = await reply.panel(await self._draw(view, reply.expires))
        if not view.is_over:
            self.handles.keep((view.id, view.own_side), handle)

    async def refresh(self, game: HeldGame) -> None:
        for side in (0, 1):
            if handle := self.handles.take((game.id, side), self._context.now()):
                view = game.view_of(side)
                try:
                    await handle.edit(await self._draw(view, handle.expires))
                except Undelivered as failure:
                    if failure.lasting:
                        continue
                if not view.is_over:
                    self.handles.keep((game.id, side), handle)

    async def _draw(self, view: MatchView, until: datetime) -> Screen:
        return await self._context.turn_workers.run(self._present(view).fleet_panel, until)
