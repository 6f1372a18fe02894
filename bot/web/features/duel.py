"""Answering a challenge, and sending an opponent a set phrase."""

from typing import Annotated, Literal

from pydantic import Field

from seabattle.features.duel import challenges
from seabattle.members import preferences
from seabattle.model import Ending, PlayerAction
from seabattle.play.session import Session, peek

from ...words.duel import duel_words, muted_text, remark_sent, remarks_title
from ..commands import Command, Id, note, toast
from ..scenes import Json, Visit
from .play import InGame


class CallOff(InGame):
    do: Literal["decline", "withdraw", "withdraw-offer"]

    async def act(self, visit: Visit, session: Session) -> None:
        ending = Ending.DECLINED if self.do == "decline" else Ending.WITHDRAWN
        await challenges.call_off(visit.context, session, ending)


class Replay(Command):
    """Have the page play a finished game's shots again. It has them all already."""

    do: Literal["replay"]
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        return {"type": "replay"}


class OfferPhrases(Command):
    do: Literal["remarks"]
    game: Id
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        session = await peek(visit.context, self.game, visit.member)
        session.require(PlayerAction.REMARK)
        return note([remarks_title()], duel_words(session.view).remark_offers())


class Say(InGame):
    do: Literal["remark"]
    phrase: Annotated[str, Field(max_length=20)]

    async def act(self, visit: Visit, session: Session) -> Json:
        await session.say(self.phrase)
        return toast(remark_sent(self.phrase))


class Mute(Command):
    do: Literal["hear-remarks"]
    on: bool
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        await preferences.change(visit.context, visit.member.id, "remarks", self.on)
        return toast(muted_text(hears=self.on))
