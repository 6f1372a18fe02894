"""Buttons that do what a command does, so that each has one name wherever it is offered."""

from enum import StrEnum

from discord import ButtonStyle

from seabattle.language import phrase

from .controls import Control
from .screen import Button


class Shortcut(StrEnum):
    """A command that a button can run. Posted buttons hold these values, so never rename one."""

    PLAY = "play"
    COMPUTER = "computer"
    GRID = "grid"
    SALVO = "salvo"
    DAILY = "daily"
    CHALLENGE = "challenge"
    HUNT = "hunt"
    RAID = "raid"
    ARENA = "arena"
    TOURNAMENT = "tournament"
    PASS_AND_PLAY = "pass-and-play"
    TRAIN = "train"
    GAMES = "games"
    STATS = "stats"
    SETTINGS = "settings"
    DATA = "data"
    HELP = "help"

    def button(self, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(_LABELS[self].translated(), Control("open", detail=self.value), style)


_LABELS = {
    Shortcut.PLAY: phrase("Play"),
    Shortcut.COMPUTER: phrase("Play the computer"),
    # Translators: a button that starts a game by the Grid rules.
    Shortcut.GRID: phrase("Quick game"),
    Shortcut.SALVO: phrase("Try Salvo"),
    Shortcut.DAILY: phrase("Play today"),
    Shortcut.CHALLENGE: phrase("Challenge anyone"),
    Shortcut.HUNT: phrase("New hunt"),
    Shortcut.RAID: phrase("New raid"),
    Shortcut.ARENA: phrase("New arena"),
    Shortcut.TOURNAMENT: phrase("New tournament"),
    Shortcut.PASS_AND_PLAY: phrase("Pass and play"),
    # Translators: a button that opens a practice position.
    Shortcut.TRAIN: phrase("Train"),
    Shortcut.GAMES: phrase("My games"),
    Shortcut.STATS: phrase("My stats"),
    Shortcut.SETTINGS: phrase("Settings"),
    Shortcut.DATA: phrase("My data"),
    Shortcut.HELP: phrase("Help"),
}


def offering(first: Shortcut, *others: Shortcut) -> list[Button]:
    """A row of shortcut buttons, with the first in green."""
    return [first.button(ButtonStyle.success), *(one.button() for one in others)]
