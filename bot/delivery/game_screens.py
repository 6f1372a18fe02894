"""What delivery needs drawn when no handler is there to do it. The presenters provide it."""

from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from seabattle.model import MatchView
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session

from ..screens.screen import Screen


class GameScreens(Protocol):
    def board(self) -> Screen: ...

    async def panel(
        self, context: Context, session: Session, current_until: datetime
    ) -> Screen: ...

    def kept_private(self, board_link: str | None) -> Screen: ...

    def notice(self) -> Screen | None: ...


Present = Callable[[MatchView], GameScreens]
