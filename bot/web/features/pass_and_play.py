"""Passing the device to the other player."""

from typing import Literal

from seabattle.play.session import Session

from ..commands import Side
from ..scenes import Visit
from .play import InGame


class Uncover(InGame):
    do: Literal["uncover"]
    side: Side
    works_under_cover = True

    async def act(self, visit: Visit, session: Session) -> None:
        await session.lift_cover(self.side)
        visit.uncovered = self.game, self.side
