"""Splitting a typed fleet into squares, names, directions, lengths and punctuation."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from string import ascii_uppercase, digits

from seabattle.engine.rules import (
    CARRIER,
    CLASSIC,
    DREADNOUGHT,
    GRID,
    PATROL_BOAT,
    SUBMARINE,
    Rules,
    ShipClass,
)
from seabattle.engine.squares import LETTER, Square, latin_letter
from seabattle.engine.typed import fold
from seabattle.language import ENGLISH, _, cached_by_language, pgettext, speaking


class Direction(Enum):
    """Each is the step from one square of a ship to the next."""

    RIGHT = (1, 0)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    UP = (0, -1)

    @property
    def is_across(self) -> bool:
        return self in (Direction.LEFT, Direction.RIGHT)


class Mark(Enum):
    TO = auto()
    """That word or a dash, between two squares."""
    COMMA = auto()
    STOP = auto()
    """A full stop, a semicolon or the like."""
    LINE = auto()
    BLANK = auto()
    """A space, or anything else that changes nothing."""
    UNKNOWN = auto()


Word = Square | ShipClass | Direction | int | Mark
"""A number is a ship's length. A square may be off the board."""

_OTHER_ENGLISH: dict[str, Word] = {
    "aircraft carrier": CARRIER,
    "battleship": DREADNOUGHT,
    "sub": SUBMARINE,
    "patrol": PATROL_BOAT,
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
# The first of these that fits is taken.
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
# The random code that follows the computer's fleet when its fair-play hash is opened.
_SALT = re.compile(r" [0-9a-f]{32}\W*$")


def words_in(text: str, rules: Rules) -> list[Word]:
    """Without blanks, or the numbers of a numbered list."""
    text = _in_usual_spelling(fold(text), len(rules.ships))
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


def _in_usual_spelling(text: str, ships: int) -> str:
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
            column = ascii_uppercase.index(latin_letter(letter, size))
            yield Square(column, int(match[0].strip(letter)) - 1)
        elif match := known.match(text, at):
            yield meanings[_squeezed(match[0])]
        elif match := _NUMBER.match(text, at):
            yield int(match[0])
        else:
            match = _SIGN.match(text, at)
            assert match and match.lastindex, "the last sign is any character"
            yield signs[match.lastindex - 1]
        at = match.end()


@cached_by_language(16)
def _vocabulary() -> tuple[re.Pattern[str], dict[str, Word]]:
    """A pattern for the words of English and the current language, and what each means."""
    with speaking(ENGLISH):
        english = _meanings()
    meanings = _OTHER_ENGLISH | english | _meanings()
    longest_first = sorted(meanings, key=len, reverse=True)
    spellings = ("[ -]?".join(map(re.escape, re.split("[ -]", word))) for word in longest_first)
    # A word may run into a square, as in "A1toA5", but not into other letters.
    pattern = re.compile(rf"(?:{'|'.join(spellings)})(?![^\W0-9_](?![0-9]))")
    return pattern, {_squeezed(word): meaning for word, meaning in meanings.items()}


def _meanings() -> dict[str, Word]:
    before, between, after = _("{first} to {last}", first="\0", last="\0").split("\0")
    # Translators: words that a player may type in a fleet and that change nothing, as in
    # "the Carrier at A1 going down". List as many as are useful, with commas between them.
    idle = pgettext("typed in a fleet", "my, the, fleet, ship, is, at, on, from, going, length")
    lists: dict[Word, str] = {
        Mark.BLANK: f"{idle},{before},{after}",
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
        **{kind: kind.title.translated() for kind in CLASSIC.ships + GRID.ships},
    }
    meanings = {fold(word): meaning for meaning, text in lists.items() for word in text.split(",")}
    return {word: meaning for word, meaning in meanings.items() if _squeezed(word)}


def _squeezed(word: str) -> str:
    return re.sub("[ -]", "", word)
