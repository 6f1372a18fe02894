"""A message as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from discord import ButtonStyle, Embed

from renderers import Picture

from ..words.terms import lines
from .controls import Control
from .names import escape_name

MAX_TEXT = 2000
ROW_WIDTH = 5
NAVY = 0x1F6FB2


class Button(NamedTuple):
    label: str
    control: Control
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Menu(NamedTuple):
    placeholder: str
    control: Control
    options: dict[str, str]
    """Labels by value."""
    chosen: str | None = None
    notes: Mapping[str, str] = {}
    """A line to go under an option's label, by value."""


class Link(NamedTuple):
    """A button that opens an address, and tells the bot nothing."""

    label: str
    url: str


class Picker(NamedTuple):
    """A menu that Discord fills with a server's channels, roles or members. It may be empty."""

    placeholder: str
    control: Control
    of: Literal["channel", "role", "user"]
    chosen: Sequence[int]
    most: int = 1


class Form(NamedTuple):
    """A modal with one line to fill in."""

    title: str
    control: Control
    label: str
    help: str
    max_length: int
    default: str | None = None


Row = Sequence[Button | Link | Menu | Picker]


@dataclass(frozen=True)
class Screen:
    text: str = ""
    rows: Sequence[Row] = ()
    files: Sequence[Picture] = ()
    embeds: Sequence[Embed] = ()
    ping_users: Sequence[int] = ()
    ping_roles: Sequence[int] = ()

    def pinging_role(self, role_id: int | None) -> "Screen":
        """A copy that starts by pinging a role, if one is given."""
        if role_id is None:
            return self
        return replace(self, text=f"<@&{role_id}> {self.text}", ping_roles=[role_id])

    def without_pictures(self) -> "Screen":
        """Return the screen with each file replaced by its alt text, for where uploads fail."""
        return replace(
            self,
            text=lines(self.text, *(escape_name(file.alt) for file in self.files)),
            files=(),
            embeds=[embed.copy().set_image(url=None) for embed in self.embeds],
        )


def fitted(text: str) -> str:
    """Cut text to a message's limit: by whole lines, or within one long line, by whole words."""
    if len(text) <= MAX_TEXT:
        return text
    room = text[: MAX_TEXT - 1]
    return (room.rpartition("\n")[0] or room.rpartition(" ")[0] or room[:-1]) + "\n…"


def in_rows(buttons: Sequence[Button | Link]) -> list[Row]:
    """Spread buttons evenly over as few rows as will hold them."""
    count = -(-len(buttons) // ROW_WIDTH)
    width = -(-len(buttons) // count) if count else 1
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def card(title: str | None, text: str | None = None, picture: Picture | None = None) -> Embed:
    """An embed. Its picture must also be among the screen's files."""
    embed = Embed(title=title, description=text, colour=NAVY)
    return embed.set_image(url=f"attachment://{picture.filename}") if picture else embed
