"""The buttons under a board in battle: any square in two taps, and the likely ones in one.

A message holds five rows. The columns' letters always take two, and the controls one or two. The
rest go to the column that the player last fired in, and to the squares beside a wounded ship.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

from discord import ButtonStyle

from seabattle.engine import Chart, Square, column_letter, parse_square
from seabattle.language import _, current_language
from seabattle.model import MatchView, PlayerAction

from ...screens.controls import Control
from ...screens.offers import button_for, buttons_for
from ...screens.screen import ROW_WIDTH, Button, Row, in_rows
from ...words.computer import audience_label
from ...words.game import play_offer, words_for

_MOST_KEYS = 2 * ROW_WIDTH
"""The most squares on a keypad."""
_KEPT_AHEAD = 2
"""The squares further along the column that are never given up for those beside a hit."""


class Keys(NamedTuple):
    """Builds a chart's keypad. Each key's id is one of these controls, with a square or column."""

    chart: Chart
    column: Control
    square: Control
    back: Control

    def columns(self, leads: Sequence[Square]) -> list[Row]:
        """The columns' letters, under red keys for the squares in `leads`."""
        return [*self.one_tap_keys(leads), *self._letters()]

    def one_tap_keys(self, leads: Sequence[Square]) -> list[Row]:
        """Return red keys that fire at these squares in one tap."""
        return in_rows(
            [_key(self.square, at, ButtonStyle.danger, False) for at in leads[:_MOST_KEYS]]
        )

    def squares(
        self, column: int, instead: Sequence[Button] = (), *, locked: bool = False
    ) -> list[Row]:
        """The keys for a column's squares. Buttons in `instead` replace keys by label."""
        given, open_water = {one.label: one for one in instead}, set(self.chart.open_water)

        def key(square: Square) -> Button:
            is_open = square in open_water and not locked
            style = ButtonStyle.primary if is_open else ButtonStyle.secondary
            return given.get(square.translated()) or _key(self.square, square, style, not is_open)

        keys = [key(Square(column, row)) for row in range(self.chart.rules.size)]
        return [*in_rows(keys), *self._letters(), [Button(_("Back"), self.back)]]

    def working(
        self,
        picks: Sequence[Square] = (),
        room: int = _MOST_KEYS,
        *,
        locked: bool = False,
        is_full: bool = False,
    ) -> list[Row]:
        """The letters, under keys for up to `room` squares that the player is likely to want next.

        `picks` are those of a salvo, which `is_full` when it takes no more.
        """
        chart = self.chart
        leads = [at for at in chart.leads if at not in picks]
        free = {at for at in chart.open_water if at not in picks}
        wanted = _likeliest_first(
            [*(shot.square for shot in chart.shots), *picks], free, leads, chart.rules.size
        )

        def key(at: Square) -> Button:
            style = ButtonStyle.danger if at in leads else ButtonStyle.primary
            if at not in free:
                style = ButtonStyle.success if at in picks else ButtonStyle.secondary
            return _key(self.square, at, style, locked or is_full or at not in free)

        shown = sorted(wanted[:room], key=lambda at: (at.row, at.column))
        return [*in_rows([key(at) for at in shown]), *self._letters(locked=locked)]

    def _letters(self, *, locked: bool = False) -> list[Row]:
        open_columns = set() if locked else {square.column for square in self.chart.open_water}
        letters = [
            Button(
                letter,
                self.column._replace(detail=column_letter(at)),
                ButtonStyle.primary,
                at not in open_columns,
            )
            for at, letter in enumerate(current_language().letters[: self.chart.rules.size])
        ]
        return in_rows(letters)


def button(
    view: MatchView,
    label: str,
    action: str,
    detail: str = "",
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    """A button whose id carries the game and its shot count, so that a stale tap is recognised."""
    return Button(label, Control(action, view.id, view.shots_fired, detail), style, disabled)


def show_board(view: MatchView) -> Button:
    """The Show board button, which leads back to the game from a private answer."""
    return button(view, _("Show board"), "board", style=ButtonStyle.primary)


def play(view: MatchView) -> Button:
    return button_for(play_offer(view.id))


def more(view: MatchView) -> list[Button]:
    """The More button, if a player here may lack the slash commands. Otherwise, no button."""
    has_guests = len(set(view.players)) > 1 or PlayerAction.JOIN in view.actions
    is_needed = view.place.is_user_installed and has_guests and not view.has_own_places
    return [button(view, _("More"), "more")] if is_needed else []


def open_board(view: MatchView) -> list[Button]:
    """The Open board button, if the host serves the touch board. Otherwise, no button."""
    control = Control("open-board", view.id)
    return [Button(_("Open board"), control, ButtonStyle.success)] if view.has_page else []


def audience(view: MatchView) -> list[Button]:
    """The button that shows a private game in the channel or keeps one private, if any."""
    label, detail = audience_label(view), "public" if view.is_private else "private"
    return [button(view, label, "audience", detail)] if label else []


def columns(view: MatchView) -> list[Row]:
    """The keypad and the controls, as they are until a column's letter is tapped."""
    picks, keys = view.visible_picks, _keys(view)
    is_waiting = view.side not in (None, view.side_to_fire)
    salvo = _salvo(view) if view.rules.salvo and not (_only_opens_panel(view) or is_waiting) else []
    offers = buttons_for(words_for(view).offers())
    controls = [*open_board(view), *_first_control(view), *offers, *more(view)]
    if salvo and len(controls) <= ROW_WIDTH:
        below: list[Row] = [salvo, controls]
    else:
        below = in_rows([*salvo, *controls])
    room = _MOST_KEYS - ROW_WIDTH * (len(below) - 1)
    return [
        *keys.working(picks, room, locked=is_waiting, is_full=len(picks) == view.shots_due),
        *below,
    ]


def squares(view: MatchView, column: int) -> list[Row]:
    """The keys for a column's squares. One picked for a salvo is green, and a tap unpicks it."""
    picks = view.visible_picks
    picked = [button(view, at.translated(), "unpick", str(at), ButtonStyle.success) for at in picks]
    return _keys(view).squares(column, picked, locked=len(picks) >= view.shots_due)


def detail_for(salvo: Sequence[Square]) -> str:
    """A salvo's squares as a button's detail, so that it fires exactly what was on the screen."""
    return ".".join(map(str, salvo))


def salvo_in(control: Control, size: int) -> list[Square]:
    return [parse_square(name, size) for name in control.detail.split(".")]


def _only_opens_panel(view: MatchView) -> bool:
    """Whether this is a public board whose keys only open the player's private panel."""
    return view.aims_in_private and view.side is None


def _salvo(view: MatchView) -> list[Button]:
    picks = view.visible_picks
    is_short = len(picks) < view.shots_due
    return [
        button(view, _("Fire salvo"), "salvo", detail_for(picks), ButtonStyle.danger, is_short),
        button(view, _("Undo"), "unpick", detail_for(picks[-1:]), disabled=not picks),
    ]


def _keys(view: MatchView) -> Keys:
    actions = ("column", "fire", "back")
    controls = (Control(action, view.id, view.shots_fired) for action in actions)
    gunner = view.side_to_fire if view.side is None else view.side
    return Keys(view.board.target_of(gunner), *controls)


def _first_control(view: MatchView) -> list[Button]:
    """Return My fleet, or where the ships are shown already, Refresh or Show in channel."""
    if view.side is None or view.shares_device:
        return [button(view, _("My fleet"), "fleet")]
    if view.side != view.side_to_fire:  # Discord lets a panel be edited for only 15 minutes.
        return [button(view, _("Refresh"), "refresh")]
    return audience(view)


def _likeliest_first(
    chosen: Sequence[Square], free: Set[Square], leads: Sequence[Square], size: int
) -> list[Square]:
    """Order the squares worth a key, given those `chosen` so far and those that are still `free`.

    The next two along the latest one's column come first, then the leads, then the rest of that
    column, nearest first. Once a column is used up, the next one that is not takes its place.
    """
    if not (chosen and free):
        return list(leads)
    last, before = chosen[-1], chosen[-2:][0]
    step = -1 if before.column == last.column and before.row > last.row else 1
    column = min((at.column for at in free), key=lambda one: (one - last.column) % size)
    row = last.row if column == last.column else 0
    in_column = sorted((Square(column, at) for at in range(size)), key=lambda at: abs(at.row - row))
    untried = [at for at in in_column if at in free]
    ahead = sorted(untried, key=lambda at: (at.row - row) * step < 0)[:_KEPT_AHEAD]
    return list(dict.fromkeys([*ahead, *leads, *untried, *in_column]))


def _key(control: Control, square: Square, style: ButtonStyle, disabled: bool) -> Button:
    return Button(square.translated(), control._replace(detail=str(square)), style, disabled)
