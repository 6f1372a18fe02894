"""The things that a front end can follow as they change."""

from typing import NamedTuple

_GAME, _EVENT = "g", "e"


class Subject(NamedTuple):
    """A game or an event, by its id.

    >>> str(Subject.game(12))
    'g12'
    """

    kind: str
    id: int

    @classmethod
    def game(cls, match_id: int) -> "Subject":
        return cls(_GAME, match_id)

    @classmethod
    def event(cls, event_id: int) -> "Subject":
        return cls(_EVENT, event_id)

    @property
    def is_game(self) -> bool:
        return self.kind == _GAME

    @property
    def is_event(self) -> bool:
        return self.kind == _EVENT

    def __str__(self) -> str:
        return f"{self.kind}{self.id}"
