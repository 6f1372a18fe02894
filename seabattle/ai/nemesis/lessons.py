"""What Nemesis has learnt of a member, in a form that they can be shown."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from seabattle.ai.nemesis.hunting import nemesis_belief
from seabattle.ai.nemesis.leanings import Leaning
from seabattle.ai.nemesis.memory import MOST_FLEETS, Memory, remember
from seabattle.ai.positions import Position
from seabattle.engine import Chart, Fleet, Rules, Square

# A habit is named only once Nemesis expects it of this share of the member's fleets.
_LEAST_SHARE = 0.35


class Habit(Enum):
    NONE = auto()
    REPEATS = auto()
    TURNS = auto()
    MOVES = auto()
    RIM = auto()
    MIDDLE = auto()
    FAVOURITES = auto()


class Lesson(NamedTuple):
    fleets: int
    """How many it was learnt from."""
    habit: Habit
    chances: dict[Square, float]
    """The chance that Nemesis gives each square of holding a ship in the next game."""


def lesson_from(rules: Rules, fleets: Sequence[Fleet]) -> Lesson:
    """From a member's fleets, oldest first. With none, there are no chances."""
    memory = remember(rules, fleets)
    if memory is None:
        return Lesson(0, Habit.NONE, {})
    empty = Position.of(Chart(rules))
    chances = nemesis_belief(memory, empty, empty.possible(), ()) @ empty.table.footprint
    return Lesson(
        min(len(fleets), MOST_FLEETS),
        _clearest_habit(memory),
        dict(zip(rules.squares, chances.clip(0, 1).tolist(), strict=True)),
    )


def _clearest_habit(memory: Memory) -> Habit:
    leanings, (unmoved, moved) = memory.leaning_shares, memory.copy_shares.sum(axis=2)
    shares = {
        Habit.REPEATS: unmoved[0],
        Habit.TURNS: unmoved[1] + moved[1],
        Habit.MOVES: moved[0],
        Habit.RIM: leanings[Leaning.TOWARDS_RIM] + leanings[Leaning.ALONG_RIM],
        Habit.MIDDLE: leanings[Leaning.MIDDLE],
        Habit.FAVOURITES: leanings[Leaning.FAVOURITES],
    }
    habit = max(shares, key=shares.__getitem__)
    return habit if shares[habit] >= _LEAST_SHARE else Habit.NONE
