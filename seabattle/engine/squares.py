"""Squares, and how people write them."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from seabattle.engine.errors import MalformedSquare, OffBoard
from seabattle.engine.typed import tidy
from seabattle.language import CYRILLIC, LATIN, current_language, pgettext, phrase

MAX_SQUARE_TEXT = 20
MAX_SQUARES_TEXT = 100

LETTER = r"(?:[^\W\d_](?<![²³¹\u2070-\u209f]))"
"""A pattern for one letter of any alphabet. Python alone would count a raised digit as one."""

_GAP = r"[\s\-,.:]*"
_LETTER_FIRST = re.compile(rf"(?P<letter>{LETTER}){_GAP}(?P<number>[0-9]+)")
_NUMBER_FIRST = re.compile(rf"(?P<number>[0-9]+){_GAP}(?P<letter>{LETTER})")
_AROUND = " \n.,;!\"'`*()[]"
_BETWEEN = rf"[{re.escape(_AROUND)}\-:/|+&·•]*"
# Squares run together, as in A1B2, or one square with a gap in it, as in B 4.
_IN_A_LIST = re.compile(
    rf"(?:(?:{LETTER}[0-9]+)+|(?:[0-9]+{LETTER})+"
    rf"|{LETTER}{_GAP}[0-9]+|[0-9]+{_GAP}{LETTER})(?!\w){_BETWEEN}"
)

# Letters of other alphabets that can mean only one Latin column. Cyrillic А, С, Н and Ј and Greek
# Α, Β, Ε and Ι look like one, and counting along their own alphabet leads to it or off the board.
# Б, Г, Д, Ж, З, И and К look like none, so they count as Russians letter a board. The rest could
# mean two: Cyrillic В is the third column and Е the sixth, І can be the tenth, and Greek Η is the
# seventh.
_LOOK_ALIKES = str.maketrans("АСНЈΑΒΕΙБГДЖЗИК", "ACHJABEIBDEGHIJ")
# Under Cyrillic columns, B and E look like В and Е, and D and G sound like Д and Г.
_UNDER_CYRILLIC = dict(zip(CYRILLIC + "ACFHIJK", LATIN + "ACFHIJJ", strict=True))


class Square(NamedTuple):
    """A place on a board, counted from zero at the top left.

    >>> str(Square(column=1, row=3))
    'B4'
    """

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_letter(self.column)}{self.row + 1}"

    def translated(self) -> str:
        """Return its name, in the reader's column letters."""
        letters = current_language().letters
        return f"{letters[self.column]}{self.row + 1}" if self.column < len(letters) else str(self)

    def step(self, right: int, down: int) -> "Square":
        return Square(self.column + right, self.row + down)

    def is_on(self, size: int) -> bool:
        return 0 <= self.column < size and 0 <= self.row < size

    def beside(self, size: int) -> list["Square"]:
        """The squares that share an edge with this one."""
        steps = (self.step(0, -1), self.step(-1, 0), self.step(1, 0), self.step(0, 1))
        return [square for square in steps if square.is_on(size)]


def column_letter(column: int) -> str:
    return ascii_uppercase[column]


def parse_square(text: str, size: int, letters: str = LATIN) -> Square:
    """Read a square as people type it. `letters` are the column letters that they see.

    >>> {str(parse_square(text, 10)) for text in ("b4", " B 4 ", "b-4", "4b")}
    {'B4'}
    """
    last = letters[size - 1]
    if len(text.strip()) > MAX_SQUARE_TEXT:
        raise MalformedSquare(phrase("That is too long for a square. Type one square, such as B4."))
    text = tidy(text).strip(_AROUND)
    if any(char.isnumeric() and not char.isascii() for char in text):
        raise MalformedSquare(
            phrase("Write the row in plain digits, 1 to {size}, as in B4.", size=size)
        )
    match = _LETTER_FIRST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
    if match is None:
        raise MalformedSquare(
            phrase(
                "That is not a square. Type a letter A–{last} and a number 1–{size}, such as B4.",
                last=last,
                size=size,
            )
        )
    letter, number = latin_letter(match["letter"], size, letters), int(match["number"])
    if letter > column_letter(size - 1):
        raise OffBoard(
            phrase(
                "There is no column {letter} on this board. Columns run from A to {last}.",
                letter=match["letter"].upper(),
                last=last,
            )
        )
    if not 1 <= number <= size:
        raise OffBoard(
            phrase(
                "There is no row {number} on this board. Rows run from 1 to {size}.",
                number=number,
                size=size,
            )
        )
    return Square(ascii_uppercase.index(letter), number - 1)


def parse_squares(text: str, size: int, letters: str = LATIN) -> list[Square]:
    """Read one or more squares, in the order typed. They may repeat.

    >>> [str(square) for square in parse_squares("a1 B 2, 3c and D4", 10)]
    ['A1', 'B2', 'C3', 'D4']
    """
    if len(text) > MAX_SQUARES_TEXT:
        raise MalformedSquare(
            phrase(
                "That is over {limit} characters. Type only the squares, such as A1 B2 C3.",
                limit=MAX_SQUARES_TEXT,
            )
        )
    # Translators: the word that a player may type before the last square, as in "A1, B2 and C3".
    conjunction = re.escape(tidy(pgettext("between typed squares", "and")))
    rest = tidy(text).lstrip(_AROUND)
    squares: list[Square] = []
    while rest or not squares:
        match = _IN_A_LIST.match(rest)
        if match is None:
            raise MalformedSquare(
                phrase(
                    "Square {place} is unreadable. Type each as a letter A–{last} and a number "
                    "1–{size}, such as A1 B2 C3.",
                    place=len(squares) + 1,
                    last=letters[size - 1],
                    size=size,
                )
            )
        pairs = re.findall(rf"{LETTER}{_GAP}[0-9]+|[0-9]+{_GAP}{LETTER}", match[0])
        squares += [parse_square(pair, size, letters) for pair in pairs]
        rest = rest[match.end() :]
        if not _IN_A_LIST.match(rest):  # The Portuguese "e" is also a column.
            rest = re.sub(rf"(?i)^(?:and|{conjunction})\s+", "", rest)
    return squares


def in_capitals(text: str) -> str:
    """Tidy text and put it in capitals, replacing safe look-alikes with Latin letters.

    A look-alike is safe if it can mean only one column, as Cyrillic А can.
    """
    return tidy(text).upper().translate(_LOOK_ALIKES)


def latin_letter(letter: str, size: int, letters: str) -> str:
    """Return the capital A to Z that a typed letter means, or raise `MalformedSquare`."""
    if letters == CYRILLIC:
        if (latin := _UNDER_CYRILLIC.get(tidy(letter).upper())) is None:
            raise MalformedSquare(
                phrase(
                    "I can't tell which column that letter means. The columns are {letters}.",
                    letters=" ".join(letters[:size]),
                )
            )
        return latin
    latin = in_capitals(letter)
    if len(latin) != 1 or latin not in ascii_uppercase:
        raise MalformedSquare(
            phrase(
                "That letter is not a Latin one, so I can't tell which column you mean. "
                "Switch to Latin letters and type A to {last}, as in B4.",
                last=column_letter(size - 1),
            )
        )
    return latin
