"""What a page is sent to show, and how to open it. `static/types.js` describes every field."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from string import digits
from typing import Any, NamedTuple

from seabattle.engine import Chart, Level, Outcome, Rules, ShipClass, Square
from seabattle.language import _, cached_by_language, current_language
from seabattle.model import Subject

from .visits import Visit as Visit

Json = dict[str, Any]
MENU, TRAINING = "", "train"

_OUTCOMES = {outcome: number for number, outcome in enumerate(Outcome)}


class Scene(NamedTuple):
    subject: str
    """What to open to see it again. It is also the end of the page's address."""
    data: Json
    versions: Mapping[Subject, int] = {}
    """The games and events that it shows. It is sent afresh when one has a later version."""
    playable: int | None = None
    """The game in which it lets the member fire, if any. Training has an id of its own for this."""
    deadline: datetime | None = None
    """What its clock counts down to, if it has such a clock."""
    lists_own_games: bool = False
    """Whether it is also sent afresh when the member gets a new game."""
    stale_at: datetime | None = None
    """When it goes out of date by itself. It is sent afresh at the page's next ping after that."""


class Address(NamedTuple):
    """The numbers in a subject: 12 and 0 in `r12.0`."""

    id: int
    part: int | None
    """The side of a review, or the page of a table."""

    @property
    def day(self) -> date | None:
        """The date that `id` spells, as in 20260105, if it is a likely one."""
        with suppress(ValueError):
            if 2000 <= (day := date.fromisoformat(str(self.id))).year < 3000:
                return day
        return None


Opener = Callable[[Visit, Address], Awaitable[Scene]]
_OPENERS: dict[str, Opener] = {}


def opens(prefix: str, *, for_members: bool = False) -> Callable[[Opener], Opener]:
    """Declare the function that makes the scene for subjects that begin with these letters.

    With `for_members`, a guest is refused.
    """

    def declare(opener: Opener) -> Opener:
        async def open_if_allowed(visit: Visit, address: Address) -> Scene:
            if for_members:
                visit.require_member()
            return await opener(visit, address)

        _OPENERS[prefix] = open_if_allowed
        return opener

    return declare


async def open_subject(visit: Visit, subject: str) -> Scene:
    """Return the scene for a subject, such as `g12` for game 12. An unknown one gets the menu."""
    name, _dot, part = subject.partition(".")
    prefix = name.rstrip(digits)
    address = Address(int(name.removeprefix(prefix) or 0), int(part) if part else None)
    return await _OPENERS.get(prefix, _OPENERS[MENU])(visit, address)


def grid_names() -> tuple[str, str]:
    """What a screen reader calls the member's own grid, and their opponent's."""
    return _("Your fleet"), _("Enemy waters")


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


def waters_data(chart: Chart, name: str, caption: str, face: Level | None = None) -> Json:
    """One grid: the shots fired at it, and whichever ships and counts its chart shows."""
    size, kinds = chart.rules.size, chart.rules.ships
    return {
        "name": name,
        "caption": caption,
        "face": face,
        "ships": [
            {
                "kind": kinds.index(ship.kind),
                "start": number_of(ship.start, size),
                "across": ship.across,
            }
            for ship in chart.fleet or chart.wrecks
        ],
        "shots": [(number_of(shot.square, size), _OUTCOMES[shot.outcome]) for shot in chart.shots],
        "crossed_off": list(_crossings(chart)),
        "counts": chart.row_counts and {"rows": chart.row_counts, "columns": chart.column_counts},
    }


def _crossings(chart: Chart) -> Iterator[tuple[int, list[int]]]:
    """Yield the squares that were crossed off, each with the number of shots fired by then.

    Without Sonar's counts, a wreck decides its own squares, so every game can share the answer.
    """
    if chart.row_counts:
        stages = [(fired, chart.before(fired)) for fired in range(len(chart.shots) + 1)]
    else:
        shots = enumerate(chart.shots, 1)
        stages = [(fired, Chart(chart.rules, (shot,))) for fired, shot in shots if shot.sunk]
    sent = set[int]()
    for fired, stage in stages:
        if fresh := _crossed_off(stage) - sent:
            sent |= fresh
            yield fired, sorted(fresh)


@lru_cache(1024)
def _crossed_off(chart: Chart) -> frozenset[int]:
    return frozenset(number_of(square, chart.rules.size) for square in chart.crossed_off)


def heat_data(chances: Mapping[Square, float], best: Sequence[Square], rules: Rules) -> Json:
    return {
        "chances": [round(chances.get(square, 0), 4) for square in rules.squares],
        "best": [number_of(square, rules.size) for square in best],
    }
