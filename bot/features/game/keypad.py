"""The buttons under a board in battle: any square in two taps, a wounded ship's in one."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens.controls import Action, Control
from bot.screens.screen import ROW_WIDTH, Button, Row, in_rows
from seabattle.engine import Square, column_letter, parse_square
from seabattle.language import _, pgettext
from seabattle.model import MatchView, PlayerAction

MAX_LEADS = 2 * ROW_WIDTH
"""Two rows, which with two of columns and one of controls is all that a message holds.
Salvo needs one of them for its own buttons."""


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


def play(view: MatchView, game_id: int | None = None) -> Button:
    """Puts the board in front of a player, whatever stage the game is at."""
    return Button(_("Play"), Control(Action.PLAY, game_id or view.id), ButtonStyle.success)


def more(view: MatchView) -> list[Button]:
    """Where a player may have none of the commands, one button stands in for them."""
    has_guests = len(set(view.players)) > 1 or PlayerAction.JOIN in view.actions
    is_needed = view.place.is_brought_along and has_guests
    return [button(view, _("More"), Action.MORE)] if is_needed else []


def columns(view: MatchView) -> list[Row]:
    picks = view.visible_picks
    is_full = len(picks) == view.shots_due
    chart = view.board.target_of(view.side_to_fire)
    salvo = [_salvo(view)] if view.rules.salvo and not _is_watched(view) else []
    leads = [_square(view, one, ButtonStyle.danger) for one in chart.leads if one not in picks]
    del leads[0 if is_full else MAX_LEADS - ROW_WIDTH * len(salvo) :]
    open_columns = {square.column for square in chart.open_water}
    letters = [
        button(view, letter, Action.COLUMN, letter, ButtonStyle.primary, index not in open_columns)
        for index, letter in enumerate(map(column_letter, range(view.rules.size)))
    ]
    return [*in_rows(leads), *in_rows(letters), *salvo, _controls(view)]


def squares(view: MatchView, column: int) -> list[Row]:
    """A square that is picked is green, and a tap takes it back."""
    picks, open_water = view.visible_picks, set(view.board.target_of(view.side_to_fire).open_water)

    def key(square: Square) -> Button:
        if square in picks:
            return button(view, str(square), Action.UNPICK, str(square), ButtonStyle.success)
        if square in open_water and len(picks) < view.shots_due:
            return _square(view, square, ButtonStyle.primary)
        return _square(view, square, ButtonStyle.secondary)._replace(disabled=True)

    keys = [key(Square(column, row)) for row in range(view.rules.size)]
    return [*in_rows(keys), [button(view, _("Back"), Action.BACK)]]


def detail_for(salvo: Sequence[Square]) -> str:
    """A button that fires a salvo names its squares, so it fires just what was on the screen."""
    return ".".join(map(str, salvo))


def salvo_in(control: Control, size: int) -> list[Square]:
    return [parse_square(name, size) for name in control.detail.split(".")]


def _is_watched(view: MatchView) -> bool:
    """Whether this is a public board whose keys only open the player's private panel."""
    return view.aims_in_private and view.side is None


def _salvo(view: MatchView) -> Row:
    picks = view.visible_picks
    is_short = len(picks) < view.shots_due
    return [
        button(
            view, _("Fire salvo"), Action.SALVO, detail_for(picks), ButtonStyle.danger, is_short
        ),
        button(view, _("Undo"), Action.UNPICK, detail_for(picks[-1:]), disabled=not picks),
    ]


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
    own = [button(view, text, action) for text, action, needs in controls if needs in view.actions]
    return [*own, *more(view)]
