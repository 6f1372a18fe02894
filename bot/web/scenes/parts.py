"""The pieces that scenes are made of."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from seabattle.engine import Chart, Outcome, Rules, ShipClass, Square
from seabattle.language import cached_by_language, current_language
from seabattle.model import Member
from seabattle.model.passes import Pass
from seabattle.sessions.context import Context

Json = dict[str, Any]
MENU, TRAINING = "", "train"

_OUTCOMES = {outcome: number for number, outcome in enumerate(Outcome)}


class Scene(NamedTuple):
    subject: str
    """What to open to see it again. It is also the end of the page's address."""
    data: Json
    versions: Mapping[int, int] = {}
    """The games that it shows, by id. It is sent afresh when one has a later version."""


class Visit:
    """One open page, as its commands see it."""

    def __init__(self, context: Context, held: Pass) -> None:
        self.context = context
        self.held = held
        self.uncovered: tuple[int, int] | None = None
        """In pass and play: the game and side whose cover was lifted on this very page."""
        self.servers: set[int] = set()
        """The servers that its member has been found to be in."""

    @property
    def member(self) -> Member:
        return self.held.member


def button(label: str, do: str, *, is_main: bool = False, ask: str = "", **fields: object) -> Json:
    """A button that sends a command. With `ask`, the page puts that question first."""
    return {"label": label, "command": {"do": do, **fields}, "is_main": is_main, "ask": ask}


def number_of(square: Square, size: int) -> int:
    """A square as the page knows it: its place in reading order, from 0."""
    return square.row * size + square.column


def square_at(number: int, size: int) -> Square:
    return Square(number % size, number // size)


def sprite_name(kind: ShipClass) -> str:
    return kind.name.lower().replace(" ", "-")


@cached_by_language(64)
def rules_data(rules: Rules) -> Json:
    return {
        "size": rules.size,
        "touching": rules.touching,
        "salvo": rules.salvo,
        "letters": list(current_language().letters[: rules.size]),
        "kinds": [
            {"name": kind.title.translated(), "length": kind.length, "sprite": sprite_name(kind)}
            for kind in rules.ships
        ],
    }


def waters_data(chart: Chart, name: str, caption: str) -> Json:
    """One grid: the shots fired at it, and whichever ships its chart shows."""
    size, kinds = chart.rules.size, chart.rules.ships
    return {
        "name": name,
        "caption": caption,
        "ships": [
            {
                "kind": kinds.index(ship.kind),
                "start": number_of(ship.start, size),
                "across": ship.across,
            }
            for ship in chart.fleet or chart.wrecks
        ],
        "shots": [(number_of(shot.square, size), _OUTCOMES[shot.outcome]) for shot in chart.shots],
    }


def heat_data(chances: Mapping[Square, float], best: Sequence[Square], rules: Rules) -> Json:
    return {
        "chances": [round(chances.get(square, 0), 4) for square in rules.squares],
        "best": [number_of(square, rules.size) for square in best],
    }
