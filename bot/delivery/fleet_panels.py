"""Open "My fleet" panels, kept current for as long as their tokens last."""

from datetime import timedelta
from functools import partial
from typing import NamedTuple

from bot.delivery.background import Background
from bot.delivery.failures import Undelivered
from bot.delivery.game_screens import Present
from bot.delivery.handles import LIFE_SECONDS, Handles
from bot.delivery.reply import Reply
from bot.screens.screen import Screen
from seabattle.language import current_locale
from seabattle.locales import in_language
from seabattle.model import MatchView
from seabattle.sessions.context import Context
from seabattle.sessions.holding import HeldGame


class _Shown(NamedTuple):
    stage: object
    language: str
    """Its owner's, although it is the opponent's shots that change it."""


class FleetPanels:
    """One panel a player: the last that they opened or refreshed."""

    def __init__(self, context: Context, present: Present, background: Background) -> None:
        self._context = context
        self._present = present
        self._background = background
        self.handles: Handles[tuple[int, int]] = Handles()
        self._shown: dict[tuple[int, int], _Shown] = {}

    def sweep(self) -> None:
        self.handles.sweep()
        self._shown = {key: one for key, one in self._shown.items() if self.handles.get(key)}

    async def open(self, reply: Reply, view: MatchView) -> None:
        await self.show(reply, view, await self._draw(view, LIFE_SECONDS))

    async def show(self, reply: Reply, view: MatchView, screen: Screen) -> None:
        handle = await reply.panel(screen)
        self._shown[view.id, view.own_side] = _Shown(_stage(view), current_locale())
        if not view.is_over:
            self.handles.keep((view.id, view.own_side), handle)

    def refresh(self, game: HeldGame) -> None:
        for side in (0, 1):
            key = game.id, side
            shown = self.handles.get(key) and self._shown.get(key)
            # A needless edit would change the keys under a player who is aiming a salvo.
            if shown and shown.stage != _stage(game.view_of(side)):
                edit = partial(self._edit, game.view_of(side), shown.language)
                self._background.start(f"game {game.id}: fleet panel {side}", edit)

    async def _edit(self, view: MatchView, language: str) -> None:
        key = view.id, view.own_side
        if handle := (self.handles.take if view.is_over else self.handles.get)(key):
            try:
                with in_language(language):
                    await handle.edit(await self._draw(view, handle.seconds_left))
                self._shown[key] = _Shown(_stage(view), language)
            except Undelivered as failure:
                if failure.lasting and self.handles.get(key) is handle:
                    self.handles.take(key)

    async def _draw(self, view: MatchView, seconds_left: float) -> Screen:
        until = self._context.now() + timedelta(seconds=seconds_left)
        return await self._context.turn_workers.run(self._present(view).fleet_panel, until)


def _stage(view: MatchView) -> object:
    return view.phase, view.shots_fired, view.seats
