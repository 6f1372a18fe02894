"""The two rule sets and their options."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from seabattle.engine.errors import UnknownRules
from seabattle.engine.squares import Square
from seabattle.language import Phrase, _, marked, phrase


class RuleSet(StrEnum):
    CLASSIC = "classic"
    GRID = "grid"

    @property
    def label(self) -> str:
        """Its name in the reader's language."""
        return _("Classic") if self is RuleSet.CLASSIC else _("Grid")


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
        return _LEVEL_NAMES[self].translated()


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

    @property
    def opening_salvo(self) -> int:
        """The shots in the game's first salvo. A full salvo would favour whoever fires first."""
        return 3

    @property
    def squares(self) -> tuple[Square, ...]:
        """Every square, in reading order."""
        return _squares(self.size)

    @property
    def has_setup(self) -> bool:
        """Whether players may arrange their fleets before the battle."""
        return self.rule_set is RuleSet.CLASSIC

    @property
    def default_level(self) -> Level:
        return Level.NORMAL if self.rule_set is RuleSet.CLASSIC else Level.MEDIUM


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
)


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
    usual = {RuleSet.CLASSIC: CLASSIC, RuleSet.GRID: GRID}.get(rule_set)
    if usual is None:
        raise UnknownRules(phrase("There is no such rule set. Pick Classic or Grid."))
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
