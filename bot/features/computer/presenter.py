"""How a game against the computer is shown."""

from seabattle.language import _
from seabattle.model import Listing, Mode
from seabattle.modes.computer import MEMBER

from ...screens.controls import Action
from ...screens.names import plain
from ...screens.screen import Button
from ...words.narrators import ComputerNarrator
from ...words.terms import dotted
from ..game import keypad
from ..game.presenter import Presenter

SHORT_HASH = 16
"""Digits of the fair-play hash that stay on the board, to compare with the proof at the end."""


class ComputerPresenter(Presenter, ComputerNarrator, mode=Mode.COMPUTER):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return _("{name} vs the computer", name=plain(game.name_0))

    def setup_heading(self) -> str:
        where = _("🔒 private") if self.view.is_private else _("shown in the channel")
        return dotted(super().setup_heading(), where)

    def ending_buttons(self) -> list[Button]:
        """The usual buttons, and after a win, one for the next level up."""
        buttons = super().ending_buttons()
        if level := self.next_level:
            label = _("Next level: {level}", level=level.label)
            buttons.insert(1, keypad.button(self.view, label, Action.REMATCH, level))
        return buttons

    def footnotes(self, *, in_full: bool = False) -> list[str]:
        view, notes = self.view, []
        if view.fair_play is None:
            return []
        if view.shots_by(MEMBER) == 0 and not view.is_over:
            notes.append(_("A game with a hint sets no record, and adds nothing to a streak."))
        if in_full or view.is_over or view.shots_fired == 0:
            shown = f"`{view.fair_play.hash}`"
        else:
            shown = f"`{view.fair_play.hash[:SHORT_HASH]}`…"
        notes.append(_("Fair-play hash of the computer's fleet: {hash}", hash=shown))
        if proof := view.fair_play.proof:
            notes.append(_("Check it: {command}", command=f"`printf '{proof}' | sha256sum`"))
        return notes
