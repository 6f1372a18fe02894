"""A member in training."""

from typing import NamedTuple

from seabattle.engine import Chart, Square

NUMBERS = 1_000_000
"""Position numbers wrap round to zero here."""


class Trainee(NamedTuple):
    number: int
    """The position's number. Buttons carry it, so that a stale tap can be recognised."""
    position: Chart | None = None
    """The position to solve, or None until the first one has been found."""
    game_id: int | None = None
    """The member's own game that the position is from, unless it was generated."""
    answer: Square | None = None
    run: int = 0
    """Right answers in a row."""
    best_run: int = 0

    @property
    def owes_answer(self) -> bool:
        return self.position is not None and self.answer is None

    def given(self, position: Chart, game_id: int | None) -> "Trainee":
        number = (self.number + 1) % NUMBERS
        return self._replace(number=number, position=position, game_id=game_id, answer=None)

    def answered(self, square: Square, *, rightly: bool) -> "Trainee":
        run = self.run + 1 if rightly else 0
        return self._replace(answer=square, run=run, best_run=max(self.best_run, run))
