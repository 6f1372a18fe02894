"""The things that a front end can follow as they change."""

from typing import NamedTuple

_GAME, _EVENT, _MEMBER, _SERVER = "g", "e", "m", "s"


class Subject(NamedTuple):
    """A game, an event, a member or a server, by its id.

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

    @classmethod
    def member(cls, user_id: int) -> "Subject":
        """A member. Watching one covers their open games, and their launches of the Activity."""
        return cls(_MEMBER, user_id)

    @classmethod
    def server(cls, guild_id: int) -> "Subject":
        """A server. It changes when what can be joined there does."""
        return cls(_SERVER, guild_id)

    @classmethod
    def parse(cls, text: str) -> "Subject":
        return cls(text[0], int(text[1:]))

    @property
    def is_member(self) -> bool:
        return self.kind == _MEMBER

    @property
    def is_server(self) -> bool:
        return self.kind == _SERVER

    @property
    def is_game(self) -> bool:
        return self.kind == _GAME

    @property
    def is_event(self) -> bool:
        return self.kind == _EVENT

    def __str__(self) -> str:
        # A subject may be logged, and a member's id never is.
        return self.kind if self.is_member else f"{self.kind}{self.id}"
