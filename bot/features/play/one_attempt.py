"""What the daily and an open hunt show alike: a private go at a fleet that does not fire back."""

from renderers import Picture, battle_picture, result_picture
from renderers.words import shots_text
from seabattle.language import _

from ...screens.screen import Screen, in_rows
from ...screens.wording import relative, small
from ...words.game import OneAttemptWords, UnrankedWords
from ...words.terms import dotted, duration, lines, sonar_lesson
from . import keypad
from .presenter import Presenter


class OneAttemptPresenter(Presenter, OneAttemptWords):
    def attempt_screen(self, heading: str) -> Screen:
        view = self.view
        text = lines(
            small(heading),
            self.news() or self.lesson or self.goal(),
            dotted(shots_text(view.shots_fired), self.closing_time())
            if view.shots_fired
            else self.how_to_fire(),
            self.read_out(self.sides(), 1) if self.wants_text else None,
        )
        files = [battle_picture(view.board, self.sides(), 1)] if self.wants_picture else []
        return Screen(text, keypad.columns(view), files)

    def sunk_text(self, *standing: str | None) -> str:
        """The result of a go that sank the fleet, over any lines on how it ranks."""
        score = _("🏆 **All sunk in {score}**", score=shots_text(self.view.shots_fired))
        return lines(
            small(self.heading()),
            dotted(score, duration(self.view.seconds)),
            *standing,
            small(self.career_line()),
        )

    def closing_time(self) -> str | None:
        return _("closes {when}", when=relative(self.view.timer.deadline))

    def footnotes(self) -> list[str]:
        return [sonar_lesson()] if self.view.rules.shows_counts else []

    def result_files(self) -> list[Picture]:
        return [result_picture(self.view.board, self.sides(), 0)] if self.wants_picture else []


class UnrankedPresenter(OneAttemptPresenter, UnrankedWords):
    def board(self) -> Screen:
        view = self.view
        if not view.is_over:
            return self.attempt_screen(self.heading())
        if view.winner is None:
            return Screen(lines(self.heading(), self.verdict()), [self.buttons()])
        return Screen(self.sunk_text(*self.standing), in_rows(self.buttons()), self.result_files())

    def closing_time(self) -> str | None:
        return None
