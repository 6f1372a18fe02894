"""What the daily and an open hunt show alike: a private go at a fleet that does not fire back."""

from collections.abc import Sequence

from renderers import Picture, battle_picture, result_picture
from seabattle.language import _, ngettext

from ...screens.screen import Button, Screen
from ...screens.wording import relative, small
from ...words.narrators import OneAttemptNarrator
from ...words.terms import lines
from . import keypad
from .presenter import Presenter


class OneAttemptPresenter(Presenter, OneAttemptNarrator):
    def attempt_screen(self, heading: str, extra_buttons: Sequence[Button] = ()) -> Screen:
        view = self.view
        so_far = ngettext(
            "{count} shot so far. Your go closes {when}.",
            "{count} shots so far. Your go closes {when}.",
            view.shots_fired,
            when=relative(view.timer.deadline),
        )
        text = lines(
            heading,
            self.latest_shots() or self._goal(),
            self.read_out(self.sides(), 1) if self.wants_words else None,
            small(so_far),
        )
        files = [battle_picture(view.board, self.sides(), 1)] if self.wants_picture else []
        return Screen(text, keypad.columns(view, extra_buttons), files)

    def result_files(self) -> list[Picture]:
        return [result_picture(self.view.board, self.sides(), 0)] if self.wants_picture else []

    def _goal(self) -> str:
        if self.view.rules.touching:
            return _("Sink all five ships in as few shots as you can. They may touch.")
        return _("Sink all five ships in as few shots as you can. They never touch.")
