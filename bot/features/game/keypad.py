"""The buttons under a board in battle: its keypad, a salvo's buttons and the controls."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.game.keys import MAX_LEADS, Keys
from bot.screens.controls import Action, Control
from bot.screens.screen import ROW_WIDTH, Button, Row
from seabattle.engine import Square, parse_square
from seabattle.language import _, pgettext
from seabattle.model import MatchView, PlayerAction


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
    keys = _keys(view)
    salvo = [_salvo(view)] if view.rules.salvo and not _is_watched(view) else []
    leads = [one for one in keys.chart.leads if one not in picks]
    del leads[0 if is_full else MAX_LEADS - ROW_WIDTH * len(salvo) :]
    return [*keys.columns(leads), *salvo, _controls(view)]


def squares(view: MatchView, column: int) -> list[Row]:
    """A square that is picked is green, and a tap takes it back."""
    picks = view.visible_picks
    picked = [button(view, str(at), Action.UNPICK, str(at), ButtonStyle.success) for at in picks]
    return _keys(view).squares(column, picked, locked=len(picks) >= view.shots_due)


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


def _keys(view: MatchView) -> Keys:
    actions = (Action.COLUMN, Action.FIRE, Action.BACK)
    controls = (Control(action, view.id, view.shots_fired) for action in actions)
    return Keys(view.board.target_of(view.side_to_fire), *controls)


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
