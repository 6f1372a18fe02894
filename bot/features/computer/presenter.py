"""How a game against the computer is shown."""

from renderers import Side
from seabattle.engine import Level
from seabattle.language import _, ngettext
from seabattle.model import Listing, Mode
from seabattle.modes.computer import COMPUTER, MEMBER

from ...screens.controls import Action
from ...screens.names import plain
from ...screens.screen import Button
from ...screens.wording import dotted, hints_text
from ..game import keypad
from ..game.presenter import Presenter

SHORT_HASH = 16
"""Digits of the fair-play hash that stay on the board, to compare with the proof at the end."""


class ComputerPresenter(Presenter, mode=Mode.COMPUTER):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return _("{name} vs the computer", name=plain(game.name_0))

    def title(self) -> str:
        return _("**{name}** vs **the computer**", name=self.name(MEMBER))

    def details(self) -> list[str]:
        view = self.view
        level = view.level or view.rules.default_level
        return [level.label, hints_text(view.hints)] if view.hints else [level.label]

    def setup_heading(self) -> str:
        where = _("🔒 private") if self.view.is_private else _("shown in the channel")
        return dotted(super().setup_heading(), where)

    def raw_name(self, side: int) -> str:
        return _("The computer") if side == COMPUTER else super().raw_name(side)

    def public_side(self, side: int) -> Side:
        if side == COMPUTER:
            return Side(_("COMPUTER"), _("The computer's fleet"))
        return super().public_side(side)._replace(caption=_("PLAYER"))

    def figures(self) -> list[str]:
        if not self.view.hints or self.view.winner != MEMBER:
            return super().figures()
        cost = ngettext(
            "{count} hint, so no record is set",
            "{count} hints, so no record is set",
            self.view.hints,
        )
        return [*super().figures(), cost]

    def ending_buttons(self) -> list[Button]:
        """The usual buttons, and after a win, one for the next level up."""
        view, levels = self.view, list(Level)
        rematch, *others = super().ending_buttons()
        harder = levels[levels.index(view.level or view.rules.default_level) + 1 :]
        if view.winner != MEMBER or not harder:
            return [rematch, *others]
        label = _("Next level: {level}", level=harder[0].label)
        return [rematch, keypad.button(view, label, Action.REMATCH, harder[0]), *others]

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
