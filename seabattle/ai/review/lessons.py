"""What Nemesis has learnt of a member, in a form that they can be shown."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from seabattle.ai.nemesis.biases import Bias
from seabattle.ai.nemesis.memory import MOST_FLEETS, Memory, remember
from seabattle.ai.nemesis.shots import nemesis_belief
from seabattle.ai.probability.positions import Position
from seabattle.ai.simulation import play_out
from seabattle.engine import Chart, Fleet, Level, Outcome, Rules, Square

# A habit is named only once Nemesis expects it of this share of the member's fleets.
_LEAST_SHARE = 0.35

# Nemesis is said to try a fleet first if it opens with a hit on it, and misses no more than this.
_MOST_MISSES = 2


class Habit(Enum):
    """The habits that a review can tell a member about."""

    NONE = auto()
    REPEATS = auto()
    TURNS = auto()
    MOVES = auto()
    RIM = auto()
    MIDDLE = auto()
    FAVOURITES = auto()


class Lesson(NamedTuple):
    """What Nemesis expects of a member's next fleet."""

    fleets: int
    """How many of the member's fleets it remembers."""
    habit: Habit
    chances: dict[Square, float]
    """The chance that Nemesis gives each square of holding a ship in the next game."""
    tries_latest_first: bool = False
    """Whether it will begin the next game by firing where the latest fleet lay.

    It usually does, habit or none: even a small chance of a repeat makes those squares the best.
    """


def lesson_from(rules: Rules, fleets: Sequence[Fleet]) -> Lesson:
    """Sum up what Nemesis learns from a member's fleets, oldest first. None give no chances."""
    memory = remember(rules, fleets)
    if memory is None:
        return Lesson(0, Habit.NONE, {})
    empty = Position.of(Chart(rules))
    chances = nemesis_belief(memory, empty, empty.possible(), ()) @ empty.table.footprint
    return Lesson(
        min(len(fleets), MOST_FLEETS),
        _clearest_habit(memory),
        dict(zip(rules.squares, chances.clip(0, 1).tolist(), strict=True)),
        _tries_first(memory, fleets[-1]),
    )


def _tries_first(memory: Memory, fleet: Fleet) -> bool:
    """Find out whether Nemesis goes straight for a fleet, by letting it play against it."""
    hunt = play_out(Level.NEMESIS, memory.rules, fleet, Random(0), memory)
    return hunt.shots[0].outcome is not Outcome.MISS and len(hunt.misses) <= _MOST_MISSES


def _clearest_habit(memory: Memory) -> Habit:
    """Name the habit that accounts for most of a member's fleets, if that is enough."""
    biases, (unmoved, moved) = memory.bias_shares, memory.copy_shares.sum(axis=2)
    shares = {
        Habit.REPEATS: unmoved[0],
        Habit.TURNS: unmoved[1] + moved[1],
        Habit.MOVES: moved[0],
        Habit.RIM: biases[Bias.TOWARDS_RIM] + biases[Bias.ALONG_RIM],
        Habit.MIDDLE: biases[Bias.MIDDLE],
        Habit.FAVOURITES: biases[Bias.FAVOURITES],
    }
    habit = max(shares, key=shares.__getitem__)
    return habit if shares[habit] >= _LEAST_SHARE else Habit.NONE
