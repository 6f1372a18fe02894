"""The buttons under a board in battle: any square in two taps, a wounded ship's in one."""

from discord import ButtonStyle

from bot.controls import Action, Control
from bot.screens.screen import ROW_WIDTH, Button, Row, in_rows
from seabattle.engine import Square, column_letter
from seabattle.sessions.model import Match, Mode

MAX_LEADS = 2 * ROW_WIDTH
"""Two rows, which with two of columns and one of controls is all that a message holds."""

_CONTROLS = {
    "My fleet": (Action.FLEET, (Mode.COMPUTER, Mode.DUEL, Mode.PASS_AND_PLAY)),
    "Hint": (Action.HINT, (Mode.COMPUTER,)),
    "Type": (Action.TYPE, tuple(Mode)),
    "Status": (Action.STATUS, tuple(Mode)),
    "Resign": (Action.RESIGN, (Mode.COMPUTER, Mode.DUEL, Mode.PASS_AND_PLAY)),
}


def button(
    match: Match,
    label: str,
    action: Action,
    detail: str = "",
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    """A button tied to the game as it stands this turn."""
    return Button(label, Control(action, match.id, match.turn, detail), style, disabled)


def back_to_board(match: Match, side: int) -> Button:
    """For pass and play, where every screen takes the place of the board."""
    return button(match, "Back", Action.UNCOVER, str(side))


def columns(match: Match) -> list[Row]:
    chart = match.game.target_of(match.game.turn)
    leads = [_square(match, square, ButtonStyle.danger) for square in chart.leads[:MAX_LEADS]]
    open_columns = {square.column for square in chart.open_water}
    letters = [
        button(match, letter, Action.COLUMN, letter, ButtonStyle.primary, index not in open_columns)
        for index, letter in enumerate(map(column_letter, range(match.rules.size)))
    ]
    return [*in_rows(leads), *in_rows(letters), _controls(match)]


def squares(match: Match, column: int) -> list[Row]:
    open_water = set(match.game.target_of(match.game.turn).open_water)
    buttons = [
        _square(match, square, ButtonStyle.primary)
        if square in open_water
        else _square(match, square, ButtonStyle.secondary)._replace(disabled=True)
        for square in (Square(column, row) for row in range(match.rules.size))
    ]
    return [*in_rows(buttons), [button(match, "Back", Action.BACK)]]


def _square(match: Match, square: Square, style: ButtonStyle) -> Button:
    return button(match, str(square), Action.FIRE, str(square), style)


def _controls(match: Match) -> Row:
    return [
        button(match, label, action)
        for label, (action, modes) in _CONTROLS.items()
        if match.mode in modes
    ]
