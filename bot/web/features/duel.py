"""Answering a challenge."""

from typing import Literal

from seabattle.features.duel import challenges
from seabattle.model import Ending
from seabattle.play.session import Session

from ..scenes import (
    Visit,
)
from .play import InGame


class Accept(InGame):
    do: Literal["accept"]

    async def act(self, visit: Visit, session: Session) -> None:
        await challenges.accept(visit.context, session)


class CallOff(InGame):
    do: Literal["decline", "withdraw"]

    async def act(self, visit: Visit, session: Session) -> None:
        ending = Ending.WITHDRAWN if self.do == "withdraw" else Ending.DECLINED
        await challenges.call_off(visit.context, session, ending)
