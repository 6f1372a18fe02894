"""What the daily and an open hunt show alike: a private go at a fleet that does not fire back."""

from renderers import Picture, battle_picture, result_picture
from renderers.words import shots_text
from seabattle.language import _

from ...screens.screen import Screen
from ...screens.wording import relative, small
from ...words.game import OneAttemptWords
from ...words.terms import dotted, lines
from . import keypad
from .presenter import Presenter


class OneAttemptPresenter(Presenter, OneAttemptWords):
    def attempt_screen(self, heading: str) -> Screen:
        view = self.view
        closes = _("closes {when}", when=relative(view.timer.deadline))
        text = lines(
            small(heading),
            self.news() or self._goal(),
            dotted(shots_text(view.shots_fired), closes)
            if view.shots_fired
            else self.how_to_fire(),
            self.read_out(self.sides(), 1) if self.wants_text else None,
        )
        files = [battle_picture(view.board, self.sides(), 1)] if self.wants_picture else []
        return Screen(text, keypad.columns(view), files)

    def result_files(self) -> list[Picture]:
        return [result_picture(self.view.board, self.sides(), 0)] if self.wants_picture else []

    def _goal(self) -> str:
        if self.view.rules.touching:
            return _("Fewest shots wins. Ships may touch.")
        return _("Fewest shots wins. Ships never touch.")
