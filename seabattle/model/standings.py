"""Leaderboard rows and pages, and daily scores."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from seabattle.model.seats import Member


class Standing(NamedTuple):
    place: int
    """Equal results share a place."""
    user_id: int
    name: str
    figures: dict[str, Any]


@dataclass(frozen=True)
class Page:
    rows: list[Standing]
    own: Standing | None
    number: int
    pages: int
    entrants: int


class Score(NamedTuple):
    """A member's score for one daily, as one server records it."""

    member: Member
    day: date
    shots: int
    seconds: int
    struck: bool
