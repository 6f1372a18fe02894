"""The buttons under a board in battle: any square in two taps, a wounded ship's in one."""

from discord import ButtonStyle

from bot.screens.controls import Action, Control
from bot.screens.screen import ROW_WIDTH, Button, Row, in_rows
from seabattle.engine import Square, column_letter
from seabattle.language import _, pgettext
from seabattle.model import MatchView, PlayerAction

MAX_LEADS = 2 * ROW_WIDTH
"""Two rows, which with two of columns and one of controls is all that a message holds."""


def button(
    view: MatchView,
    label: str,
    action: Action,
    detail: str = "",
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    """A button tied to the game as it stands this turn."""
    return Button(label, Control(action, view.id, view.shots_fired, detail), style, disabled)


def show_board(view: MatchView) -> Button:
    """The way back from a private answer."""
    return button(view, _("Show board"), Action.BOARD, style=ButtonStyle.primary)


def columns(view: MatchView) -> list[Row]:
    chart = view.board.target_of(view.side_to_fire)
    leads = [_square(view, square, ButtonStyle.danger) for square in chart.leads[:MAX_LEADS]]
    open_columns = {square.column for square in chart.open_water}
    letters = [
        button(view, letter, Action.COLUMN, letter, ButtonStyle.primary, index not in open_columns)
        for index, letter in enumerate(map(column_letter, range(view.rules.size)))
    ]
    return [*in_rows(leads), *in_rows(letters), _controls(view)]


def squares(view: MatchView, column: int) -> list[Row]:
    open_water = set(view.board.target_of(view.side_to_fire).open_water)
    buttons = [
        _square(view, square, ButtonStyle.primary)
        if square in open_water
        else _square(view, square, ButtonStyle.secondary)._replace(disabled=True)
        for square in (Square(column, row) for row in range(view.rules.size))
    ]
    return [*in_rows(buttons), [button(view, _("Back"), Action.BACK)]]


def _square(view: MatchView, square: Square, style: ButtonStyle) -> Button:
    return button(view, str(square), Action.FIRE, str(square), style)


def _controls(view: MatchView) -> Row:
    controls = (
        (_("My fleet"), Action.FLEET, PlayerAction.SEE_FLEET),
        (_("Hint"), Action.HINT, PlayerAction.HINT),
        (pgettext("write on the keyboard", "Type"), Action.TYPE, PlayerAction.FIRE),
        (_("Status"), Action.STATUS, PlayerAction.FIRE),
        (_("Resign"), Action.RESIGN, PlayerAction.RESIGN),
    )
    return [button(view, text, action) for text, action, needs in controls if needs in view.actions]
