"""The layout of a keypad: any square in two taps, and a wounded ship's in one."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.screens.controls import Control
from bot.screens.screen import ROW_WIDTH, Button, Row, in_rows
from seabattle.engine import Chart, Square, column_letter
from seabattle.language import _

MAX_LEADS = 2 * ROW_WIDTH
"""Two rows, which with two of columns and one of controls is all that a message holds.
Salvo needs one of them for its own buttons."""


class Keys(NamedTuple):
    """A chart to aim at, and what each kind of key does. A key adds its own column or square."""

    chart: Chart
    column: Control
    square: Control
    back: Control

    def columns(self, leads: Sequence[Square]) -> list[Row]:
        open_columns = {square.column for square in self.chart.open_water}
        letters = [
            _key(self.column, letter, ButtonStyle.primary, index not in open_columns)
            for index, letter in enumerate(map(column_letter, range(self.chart.rules.size)))
        ]
        shortcuts = [_key(self.square, str(one), ButtonStyle.danger) for one in leads[:MAX_LEADS]]
        return [*in_rows(shortcuts), *in_rows(letters)]

    def squares(
        self, column: int, instead: Sequence[Button] = (), *, locked: bool = False
    ) -> list[Row]:
        """Each button of `instead` takes the place of the key with its label."""
        given, open_water = {one.label: one for one in instead}, set(self.chart.open_water)

        def key(square: Square) -> Button:
            is_open = square in open_water and not locked
            style = ButtonStyle.primary if is_open else ButtonStyle.secondary
            return given.get(str(square)) or _key(self.square, str(square), style, not is_open)

        keys = [key(Square(column, row)) for row in range(self.chart.rules.size)]
        return [*in_rows(keys), [Button(_("Back"), self.back)]]


def _key(control: Control, label: str, style: ButtonStyle, disabled: bool = False) -> Button:
    return Button(label, control._replace(detail=label), style, disabled)
