"""The rule sets and their options. A rule set is only data: no code asks which one it has."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from seabattle.engine.errors import UnknownRules
from seabattle.engine.squares import Square
from seabattle.language import Phrase, marked, phrase


class RuleSet(StrEnum):
    CLASSIC = "classic"
    GRID = "grid"
    TEN = "ten"
    SONAR = "sonar"

    @property
    def label(self) -> str:
        """Its name in the reader's language."""
        return _RULE_SET_NAMES[self].translated()


_RULE_SET_NAMES = {
    RuleSet.CLASSIC: phrase("Classic"),
    RuleSet.GRID: phrase("Grid"),
    # Translators: the rule set with ten ships, as played on paper in Russia and Poland.
    RuleSet.TEN: phrase("Ten"),
    # Translators: the rule set whose margins count the ship squares in each row and column.
    RuleSet.SONAR: phrase("Sonar"),
}


class Level(StrEnum):
    """How well the computer plays, weakest first."""

    EASY = "easy"
    MEDIUM = "medium"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
    NEMESIS = "nemesis"

    @property
    def label(self) -> str:
        """Its name in the reader's language."""
        return self.phrase.translated()

    @property
    def phrase(self) -> Phrase:
        """Its name, for a sentence that will be translated."""
        return _LEVEL_NAMES[self]


_LEVEL_NAMES = {
    Level.EASY: phrase("Easy"),
    Level.MEDIUM: phrase("Medium"),
    Level.NORMAL: phrase("Normal"),
    Level.HARD: phrase("Hard"),
    Level.EXPERT: phrase("Expert"),
    Level.NEMESIS: phrase("Nemesis"),
}


class ShipClass(NamedTuple):
    """A kind of ship, such as the Cruiser, without a position."""

    name: str
    """Its name in English."""
    length: int

    @property
    def title(self) -> Phrase:
        """Its name, for a sentence that will be translated."""
        return Phrase(self.name)


CARRIER = ShipClass(marked("Carrier"), 5)
DREADNOUGHT = ShipClass(marked("Dreadnought"), 4)
CRUISER = ShipClass(marked("Cruiser"), 3)
SUBMARINE = ShipClass(marked("Submarine"), 3)
DESTROYER = ShipClass(marked("Destroyer"), 2)
PATROL_BOAT = ShipClass(marked("Patrol boat"), 1)


@dataclass(frozen=True)
class Rules:
    """Everything that a game is played by: board, fleet and options. `ships` is longest first."""

    rule_set: RuleSet
    size: int
    ships: tuple[ShipClass, ...]
    touching: bool
    extra_shot: bool
    salvo: bool = False
    """Whether a turn is one shot for each of your ships afloat, all chosen before any answer."""
    has_setup: bool = True
    """Whether players may arrange their fleets before the battle. If not, they are dealt."""
    opening_salvo: int = 3
    """The shots in the game's first salvo. A full salvo would favour whoever fires first."""
    default_level: Level = Level.NORMAL
    """The computer's level when none is chosen."""
    normal_crosses_off: bool = False
    """Whether Normal skips the water round sunk ships, as the levels above it always do."""
    hard_counts_placements: bool = True
    """Whether Hard fires where most placements fit. If not, it searches a checkerboard."""
    shows_counts: bool = False
    """Whether the number of ship squares in each row and column is known from the start.

    That makes a puzzle, which has no options and in which nobody fires back.
    """

    @property
    def squares(self) -> tuple[Square, ...]:
        """Every square, in reading order."""
        return _squares(self.size)


CLASSIC = Rules(
    RuleSet.CLASSIC,
    size=10,
    ships=(CARRIER, DREADNOUGHT, CRUISER, SUBMARINE, DESTROYER),
    touching=False,
    extra_shot=False,
)
GRID = Rules(
    RuleSet.GRID,
    size=7,
    ships=(CRUISER, DESTROYER, DESTROYER, PATROL_BOAT, PATROL_BOAT),
    touching=True,
    extra_shot=True,
    has_setup=False,
    default_level=Level.MEDIUM,
    hard_counts_placements=False,
)
TEN = Rules(
    RuleSet.TEN,
    size=10,
    ships=(DREADNOUGHT, *[CRUISER] * 2, *[DESTROYER] * 3, *[PATROL_BOAT] * 4),
    touching=False,
    extra_shot=True,
    opening_salvo=5,
    normal_crosses_off=True,
)
SONAR = replace(CLASSIC, rule_set=RuleSet.SONAR, shows_counts=True)
_USUAL_RULES = {rules.rule_set: rules for rules in (CLASSIC, GRID, TEN, SONAR)}

BATTLE_RULE_SETS = tuple(one for one, rules in _USUAL_RULES.items() if not rules.shows_counts)
"""The rule sets in which two sides can fire at each other."""


@cache
def rules_for(
    rule_set: RuleSet,
    touching: bool | None = None,
    extra_shot: bool | None = None,
    salvo: bool = False,
) -> Rules:
    """Return a rule set's rules with these options. None keeps the rule set's default.

    Salvo takes the place of the extra shot, so asking for both raises `UnknownRules`.
    """
    usual = _USUAL_RULES.get(rule_set)
    if usual is None:
        raise UnknownRules(
            phrase("There is no such rule set. Pick one of: {names}.", names=", ".join(RuleSet))
        )
    if usual.shows_counts and (touching or extra_shot or salvo):
        raise UnknownRules(phrase("Sonar has no options. Leave them out."))
    if salvo and extra_shot:
        raise UnknownRules(phrase("Salvo replaces the extra shot. Choose one or the other."))
    return replace(
        usual,
        touching=usual.touching if touching is None else touching,
        extra_shot=usual.extra_shot and not salvo if extra_shot is None else extra_shot,
        salvo=salvo,
    )


@cache
def _squares(size: int) -> tuple[Square, ...]:
    return tuple(Square(column, row) for row in range(size) for column in range(size))
