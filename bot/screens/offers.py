"""Laying out offers as Discord's buttons."""

from collections.abc import Iterable

from discord import ButtonStyle

from ..words.offers import FrontEnd, Offer, Shortcut, Tone, shown_on
from .controls import Control
from .screen import Button

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.MAIN: ButtonStyle.success,
    Tone.STRONG: ButtonStyle.primary,
    Tone.DANGER: ButtonStyle.danger,
}
_SUBJECTS, _VERSIONS = ("game", "event", "member"), ("seen", "on")
"""The arguments that fill an id's subject and its version. Any others make up its detail."""


def button_for(offer: Offer) -> Button:
    """Return the button for an offer, with its verb and arguments in its id.

    >>> str(button_for(Offer("rematch", "Again", {"game": 7, "seen": 34, "level": "hard"})).control)
    'sb:rematch:7:34:hard'
    """
    rest = dict(offer.arguments)
    subject, version = (
        next((int(rest.pop(name) or 0) for name in names if name in rest), 0)
        for names in (_SUBJECTS, _VERSIONS)
    )
    control = Control(offer.verb, subject, version, ".".join(map(str, rest.values())))
    return Button(offer.label, control, _STYLES[offer.tone], offer.is_done)


def buttons_for(offers: Iterable[Offer]) -> list[Button]:
    return [button_for(offer) for offer in shown_on(FrontEnd.DISCORD, offers)]


def shortcut_row(first: Shortcut, *others: Shortcut) -> list[Button]:
    """A row of shortcut buttons, with the first in green."""
    return buttons_for([first.offer(Tone.MAIN), *(one.offer() for one in others)])
