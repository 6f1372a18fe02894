"""Squares, and how people write them."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from seabattle.engine.errors import MalformedSquare, OffBoard
from seabattle.language import phrase

MAX_SQUARE_TEXT = 20

_GAP = r"[\s\-–—,.:]*"
_LETTER_FIRST = re.compile(rf"(?P<letter>[A-Za-z]){_GAP}(?P<number>[0-9]+)\.?")
_NUMBER_FIRST = re.compile(rf"(?P<number>[0-9]+){_GAP}(?P<letter>[A-Za-z])\.?")


class Square(NamedTuple):
    """A place on a board, counted from zero at the top left.

    >>> str(Square(column=1, row=3))
    'B4'
    """

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_letter(self.column)}{self.row + 1}"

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


def parse_square(text: str, size: int) -> Square:
    """Read a square as people type it.

    >>> {str(parse_square(text, 10)) for text in ("b4", " B 4 ", "b-4", "4b")}
    {'B4'}
    """
    text = text.strip()
    last = column_letter(size - 1)
    if len(text) > MAX_SQUARE_TEXT:
        raise MalformedSquare(phrase("That is too long for a square. Type one square, such as B4."))
    match = _LETTER_FIRST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
    if match is None:
        if any(char.isnumeric() and not char.isascii() for char in text):
            raise MalformedSquare(
                phrase("Write the row in plain digits, 1 to {size}, as in B4.", size=size)
            )
        raise MalformedSquare(
            phrase(
                "That is not a square. Type a letter A–{last} and a number 1–{size}, such as B4.",
                last=last,
                size=size,
            )
        )
    letter, number = match["letter"].upper(), int(match["number"])
    if letter > last:
        raise OffBoard(
            phrase(
                "There is no column {letter} on this board. Columns run from A to {last}.",
                letter=letter,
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
