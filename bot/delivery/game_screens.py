"""What delivery needs drawn when no handler is there to do it. The presenters provide it."""

from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from bot.screens.screen import Screen
from seabattle.model import MatchView


class GameScreens(Protocol):
    def board(self) -> Screen: ...

    def fleet_panel(self, current_until: datetime | None) -> Screen: ...

    def kept_private(self, board_link: str | None) -> Screen: ...

    def notice(self) -> Screen | None: ...


Present = Callable[[MatchView], GameScreens]
