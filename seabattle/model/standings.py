"""Places in a table."""

from dataclasses import dataclass
from typing import Any, NamedTuple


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
