"""Splitting a typed fleet into squares, names, directions, lengths and punctuation."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from string import ascii_uppercase, digits

from seabattle.engine.rules import (
    CARRIER,
    DESTROYER,
    DREADNOUGHT,
    PATROL_BOAT,
    SUBMARINE,
    Rules,
    RuleSet,
    ShipClass,
    rules_for,
)
from seabattle.engine.squares import LETTER, Square, latin_letter
from seabattle.engine.typed import fold
from seabattle.language import ENGLISH, _, cached_by_language, current_language, pgettext, speaking


class Direction(Enum):
    """The way a ship runs. Each value is the step to its next square, in columns and rows."""

    RIGHT = (1, 0)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    UP = (0, -1)

    @property
    def is_across(self) -> bool:
        return self in (Direction.LEFT, Direction.RIGHT)


class Mark(Enum):
    """Punctuation, or a word that is not a square, a name, a direction or a number."""

    TO = auto()
    """The word "to", or a dash, between two squares."""
    COMMA = auto()
    STOP = auto()
    """A full stop, a semicolon or the like."""
    LINE = auto()
    BLANK = auto()
    """A space, or anything else that changes nothing."""
    UNKNOWN = auto()


Word = Square | ShipClass | Direction | int | Mark
"""One piece of a typed fleet. An int is a ship's length, and a square may be off the board."""

LONG_DESTROYER = ShipClass(DESTROYER.name, 3)
"""The French game's contre-torpilleur: a destroyer of three squares."""

_IN_ANY_LANGUAGE: dict[str, Word] = {
    "contre-torpilleur": LONG_DESTROYER,
    "through": Mark.TO,
    **dict.fromkeys(("a", "r", "hor", "horiz"), Direction.RIGHT),
    **dict.fromkeys(("d", "ver", "vert"), Direction.DOWN),
    "l": Direction.LEFT,
    "u": Direction.UP,
}
_ARROWS = {
    Direction.RIGHT: "[-=]*>|[→⇒➡▶↔]",
    Direction.DOWN: "[↓⇓⬇▼↕]",
    Direction.LEFT: "<-*|[←⇐⬅◀]",
    Direction.UP: "[↑⇑⬆▲^]",
}
# Patterns for punctuation and arrows. The first that matches is taken.
_SIGNS: dict[str, Word] = {
    r"\n[ >]*": Mark.LINE,  # With the quote mark that may start the next line.
    **{pattern: direction for direction, pattern in _ARROWS.items()},
    r"-+|[:~]|\.{2,}": Mark.TO,
    r"[,&+]": Mark.COMMA,
    r"[.;/|•!]": Mark.STOP,
    r"[ ·=#*_`\"'()\[\]{}]": Mark.BLANK,
    r"\w+|.": Mark.UNKNOWN,
}
_SIGN = re.compile("|".join(f"({pattern})" for pattern in _SIGNS))
_SQUARE = re.compile(rf"{LETTER}[0-9]+|[0-9]+{LETTER}(?!{LETTER})")
_SQUARE_AND_MORE = re.compile(rf"{LETTER}[0-9]+(?P<more>{LETTER}+)\b")  # J9V, or the typo J1O.
_NUMBER = re.compile("[0-9]+")
# After a game, the bot shows the computer's fleet and then this random code, as proof of fair play.
_SALT = re.compile(r" [0-9a-f]{32}\W*$")


def words_in(text: str, rules: Rules) -> list[Word]:
    """Split a typed fleet into words, leaving out blanks and the numbers of a numbered list."""
    text = _normalise_squares(fold(text), len(rules.ships))
    words: list[Word] = [word for word in _split(f"\n{text}", rules.size) if word is not Mark.BLANK]
    # "Carrier (5)" says no more than the name does.
    words = [
        word
        for before, word in pairwise([Mark.BLANK, *words])
        if not (isinstance(before, ShipClass) and word == before.length)
    ]
    numbers = [word for word in words if isinstance(word, int)]
    # A shorter run, such as 1, 2, 3, could be lengths.
    if len(numbers) > 3 and numbers == list(range(1, len(numbers) + 1)):
        words = [Mark.LINE if isinstance(word, int) else word for word in words]
    # A dash anywhere else is decoration, as in "Carrier - A1-A5".
    neighbours = zip([None, *words], words, [*words[1:], None], strict=False)
    return [
        word
        for before, word, after in neighbours
        if word is not Mark.TO or (isinstance(before, Square) and isinstance(after, Square))
    ]


def _normalise_squares(text: str, ships: int) -> str:
    """Rewrite "A 1", "A1-5" and "A1 → A5" in the usual form, as "A1" and "A1-A5"."""
    text = _SALT.sub("", text)
    # "A 1" is a square only if all are written so: otherwise "A1 H 2" would have one in it.
    if not _SQUARE.search(text):
        text = re.sub(rf"\b({LETTER})[ -]([0-9]+)", r"\1\2", text)
    text = re.sub(rf"(?<![\w-])({LETTER})([0-9]+)-([0-9]+)\b", r"\1\2-\1\3", text)  # A1-5
    # With one square to a ship an arrow is its direction. With more, it leads to the other end.
    if len(_SQUARE.findall(text)) > ships:
        square, arrow = f"(?:{_SQUARE.pattern})", "|".join(_ARROWS.values())
        text = re.sub(rf"({square}) ?(?:{arrow}) ?(?={square})", r"\1-", text)
    return text


def _split(text: str, size: int) -> Iterator[Word]:
    known, meanings = _vocabulary()
    signs, at = list(_SIGNS.values()), 0
    while at < len(text):
        if (match := _SQUARE_AND_MORE.match(text, at)) and not known.match(match["more"]):
            yield Mark.UNKNOWN
        elif match := _SQUARE.match(text, at):
            letter = match[0].strip(digits)
            column = ascii_uppercase.index(latin_letter(letter, size, current_language().letters))
            yield Square(column, int(match[0].strip(letter)) - 1)
        elif match := known.match(text, at):
            yield meanings[_without_gaps(match[0])]
        elif match := _NUMBER.match(text, at):
            yield int(match[0])
        else:
            match = _SIGN.match(text, at)
            assert match, "the last sign is any character"
            assert match.lastindex
            yield signs[match.lastindex - 1]
        at = match.end()


@cached_by_language(16)
def _vocabulary() -> tuple[re.Pattern[str], dict[str, Word]]:
    """Return a pattern that matches English and the reader's words, and each word's meaning."""
    with speaking(ENGLISH):
        english = _meanings()
    meanings = _IN_ANY_LANGUAGE | english | _meanings()
    longest_first = sorted(meanings, key=len, reverse=True)
    spellings = ("[ -]?".join(map(re.escape, re.split("[ -]", word))) for word in longest_first)
    # A word may run into a square, as in "A1toA5", but not into other letters.
    pattern = re.compile(rf"(?:{'|'.join(spellings)})(?![^\W0-9_](?![0-9]))")
    return pattern, {_without_gaps(word): meaning for word, meaning in meanings.items()}


def _meanings() -> dict[str, Word]:
    """Map each word that a fleet may have in the current language to its meaning."""
    before, between, after = _("{first} to {last}", first="\0", last="\0").split("\0")
    # Translators: words that a player may type in a fleet and that change nothing, as in
    # "the Carrier at A1 going down". List as many as are useful, with commas between them.
    ignored = pgettext("typed in a fleet", "my, the, fleet, ship, is, at, on, from, going, length")
    lists: dict[Word, str] = {
        Mark.BLANK: f"{ignored},{before},{after}",
        # Translators: what a player may type before the last ship. Use commas to list several.
        Mark.COMMA: pgettext("typed in a fleet", "and"),
        # Translators: what a player may type after a square for a ship that runs to the right.
        Direction.RIGHT: pgettext(
            "typed in a fleet", "across, right, east, horizontal, horizontally, h"
        ),
        # Translators: what a player may type after a square for a ship that runs downwards.
        Direction.DOWN: pgettext(
            "typed in a fleet", "down, downwards, south, vertical, vertically, v"
        ),
        # Translators: what a player may type after a square for a ship that runs to the left.
        Direction.LEFT: pgettext("typed in a fleet", "left, west"),
        # Translators: what a player may type after a square for a ship that runs upwards.
        Direction.UP: pgettext("typed in a fleet", "up, upwards, north"),
        Mark.TO: between,
        # Translators: other names that a player may type for the Carrier.
        CARRIER: pgettext("typed in a fleet", "aircraft carrier"),
        # Translators: other names that a player may type for the Dreadnought.
        DREADNOUGHT: pgettext("typed in a fleet", "battleship"),
        # Translators: other names that a player may type for the Submarine.
        SUBMARINE: pgettext("typed in a fleet", "sub"),
        # Translators: other names that a player may type for the Destroyer.
        DESTROYER: pgettext("typed in a fleet", "torpedo boat"),
        # Translators: other names that a player may type for the Patrol boat.
        PATROL_BOAT: pgettext("typed in a fleet", "patrol, patrol ship, patrol craft"),
    }
    for kind in {kind for rule_set in RuleSet for kind in rules_for(rule_set).ships}:
        lists[kind] = f"{kind.title.translated()},{lists.get(kind, '')}"
    meanings = {fold(word): meaning for meaning, text in lists.items() for word in text.split(",")}
    return {word: meaning for word, meaning in meanings.items() if _without_gaps(word)}


def _without_gaps(word: str) -> str:
    return re.sub("[ -]", "", word)
