"""Answering a challenge."""

from typing import Literal

from seabattle.model import Ending
from seabattle.sessions.session import Session

from ..scenes import (
    Visit,
)
from .play import InGame


class Accept(InGame):
    do: Literal["accept"]

    async def act(self, visit: Visit, session: Session) -> None:
        await session.accept()


class CallOff(InGame):
    do: Literal["decline", "withdraw"]

    async def act(self, visit: Visit, session: Session) -> None:
        await session.call_off(Ending.WITHDRAWN if self.do == "withdraw" else Ending.DECLINED)
