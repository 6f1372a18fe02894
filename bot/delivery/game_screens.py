"""The screens that delivery draws for itself, outside any handler. Presenters implement them."""

from collections.abc import Callable
from typing import Protocol

from seabattle.model import MatchView
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ..screens.screen import Screen


class GameScreens(Protocol):
    def board(self) -> Screen: ...

    async def panel(self, context: Context, session: Session) -> Screen: ...

    def kept_private(self, board_link: str | None) -> Screen: ...

    def notice(self) -> Screen | None: ...

    def private_notice(self, side: int) -> Screen | None: ...


Present = Callable[[MatchView], GameScreens]
