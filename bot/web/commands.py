"""The messages that a page sends, and the buttons that send them.

A feature declares a command by subclassing `Command`, with its verbs as the type of `do`.
"""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from seabattle import model
from seabattle.language import _

from ..words.offers import FrontEnd, Offer, Tone, shown_on
from .scenes import MENU, Json, Scene, Visit, open_subject

Id = Annotated[int, Field(ge=1, lt=2**63)]
Count = Annotated[int, Field(ge=0, lt=10**7)]
Side = Literal[0, 1]
SquareNumber = Annotated[int, Field(ge=0, lt=100)]
Squares = Annotated[list[SquareNumber], Field(max_length=20)]
_OF_A_GAME, _OF_A_SHEET = r"[a-z][0-9]{1,18}(\.[01])?", r"[a-z-]{2,16}([0-9]{1,8}(\.[0-9]{1,4})?)?"
Subject = Annotated[str, Field(pattern=f"^(|{_OF_A_GAME}|{_OF_A_SHEET})$")]
Typed = Annotated[str, Field(max_length=100)]
MemberId = Annotated[str, Field(pattern="^([1-8][0-9]{18}|[1-9][0-9]{0,17})$")]
"""It is sent as text, since a script's numbers are too short to hold one."""


COMMANDS: dict[str, type["Command"]] = {}
"""Every declared command, by verb."""


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", hide_input_in_errors=True)


class Command(Message):
    allows_guests: ClassVar[bool] = False
    """Whether someone who came by an invitation may send it."""
    is_action: ClassVar[bool] = False
    """Whether it makes its game the member's latest. Any other command only shows a game."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        verbs = get_args(cls.model_fields["do"].annotation) if "do" in cls.model_fields else ()
        for verb in verbs:
            if COMMANDS.setdefault(verb, cls) is not cls:
                raise ValueError(f"The verb {verb!r} has a command already.")

    @property
    def target(self) -> model.Subject | None:
        """What it acts on, if it has a `game` or an `event` field."""
        if game := getattr(self, "game", None):
            return model.Subject.game(game)
        event = getattr(self, "event", None)
        return model.Subject.event(event) if event else None

    async def run(self, visit: Visit) -> Scene | Json:
        """Act, and return the scene to show, or a smaller answer that leaves the scene as it is."""
        raise NotImplementedError


class Ping(Message):
    do: Literal["ping"]


class Open(Command):
    do: Literal["open"]
    subject: Subject
    allows_guests = True

    async def run(self, visit: Visit) -> Scene:
        visit.uncovered = None
        return await open_subject(visit, self.subject)


def parse_message(text: str | bytes) -> Command | Ping:
    """Read a page's message, or raise pydantic's `ValidationError`."""
    return _reader().validate_json(text)


@cache
def _reader() -> TypeAdapter[Command | Ping]:
    any_message: Any = reduce(or_, COMMANDS.values(), Ping)
    return TypeAdapter(Annotated[any_message, Field(discriminator="do")])


def buttons_for(offers: Iterable[Offer]) -> list[Json]:
    """Lay out offers as the page's buttons. Each sends the arguments that its command declares."""
    return [_button(offer) for offer in shown_on(FrontEnd.PAGE, offers)]


def menu_offer(tone: Tone = Tone.PLAIN) -> Offer:
    return Offer("open", _("Menu"), {"subject": MENU}, tone)


def note(lines: Iterable[str], offers: Iterable[Offer] = (), link: str | None = None) -> Json:
    """An answer that the page shows in a box, over its scene. Any `link` is there to be copied."""
    shown = {"lines": list(filter(None, lines)), "buttons": buttons_for(offers), "link": link}
    return {"type": "note", **shown}


def toast(text: str) -> Json:
    """An answer that the page shows for a few seconds."""
    return {"type": "toast", "text": text}


def _button(offer: Offer) -> Json:
    declared = COMMANDS[offer.verb].model_fields
    fields = {name: value for name, value in offer.arguments.items() if name in declared}
    return {
        "label": offer.label,
        "command": {"do": offer.verb, **fields},
        "is_main": offer.tone in (Tone.MAIN, Tone.STRONG),
        "ask": offer.warning,
    }
