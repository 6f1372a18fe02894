"""The rules of Sea Battle: pure and immutable, with randomness passed in."""

from seabattle.engine.charts import Chart, Outcome, Shot, answer
from seabattle.engine.dealing import random_fleet
from seabattle.engine.errors import (
    AlreadyFired,
    GameOver,
    IllegalFleet,
    MalformedFleet,
    MalformedSquare,
    OffBoard,
    OutOfTurn,
    Refusal,
    UnknownRules,
    WrongSalvo,
)
from seabattle.engine.fleets import (
    Fleet,
    Ship,
    check_fleet,
    check_ships,
    clashes,
    placements,
)
from seabattle.engine.games import Game
from seabattle.engine.notation import format_fleet, parse_fleet
from seabattle.engine.rules import (
    BATTLE_RULE_SETS,
    CLASSIC,
    GRID,
    SONAR,
    TEN,
    Level,
    Rules,
    RuleSet,
    ShipClass,
    rules_for,
)
from seabattle.engine.squares import (
    MAX_SQUARE_TEXT,
    MAX_SQUARES_TEXT,
    Square,
    column_letter,
    parse_square,
    parse_squares,
)
from seabattle.engine.typed_fleets import MAX_FLEET_TEXT
from seabattle.engine.views import View

__all__ = [
    "BATTLE_RULE_SETS",
    "CLASSIC",
    "GRID",
    "MAX_FLEET_TEXT",
    "MAX_SQUARES_TEXT",
    "MAX_SQUARE_TEXT",
    "SONAR",
    "TEN",
    "AlreadyFired",
    "Chart",
    "Fleet",
    "Game",
    "GameOver",
    "IllegalFleet",
    "Level",
    "MalformedFleet",
    "MalformedSquare",
    "OffBoard",
    "OutOfTurn",
    "Outcome",
    "Refusal",
    "RuleSet",
    "Rules",
    "Ship",
    "ShipClass",
    "Shot",
    "Square",
    "UnknownRules",
    "View",
    "WrongSalvo",
    "answer",
    "check_fleet",
    "check_ships",
    "clashes",
    "column_letter",
    "format_fleet",
    "parse_fleet",
    "parse_square",
    "parse_squares",
    "placements",
    "random_fleet",
    "rules_for",
]
