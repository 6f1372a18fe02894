"""Open "My fleet" panels, kept current for as long as their tokens last."""

from bot.delivery.failures import Undelivered
from bot.delivery.handles import Handles
from bot.delivery.reply import Reply
from bot.screens import panels
from seabattle.sessions.context import Context
from seabattle.sessions.model import Match, Mode


class FleetPanels:
    """One panel a player: the last that they opened or refreshed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.handles: Handles[tuple[int, int]] = Handles()

    async def open(self, reply: Reply, match: Match, side: int) -> None:
        screen = await self._context.quick.run(panels.fleet, match, side, reply.expires)
        handle = await reply.panel(screen)
        if not match.is_over and match.mode is not Mode.PASS_AND_PLAY:
            self.handles.keep((match.id, side), handle)

    async def refresh(self, match: Match) -> None:
        for side in (0, 1):
            if handle := self.handles.take((match.id, side), self._context.now()):
                screen = await self._context.quick.run(panels.fleet, match, side, handle.expires)
                try:
                    await handle.edit(screen)
                except Undelivered as failure:
                    if failure.lasting:
                        continue
                if not match.is_over:
                    self.handles.keep((match.id, side), handle)
