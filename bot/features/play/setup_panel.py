"""The private panel on which a player places their fleet."""

from discord import ButtonStyle

from renderers import describe_fleet, setup_picture
from seabattle.engine import MAX_FLEET_TEXT, Fleet, clashes
from seabattle.language import _, current_language, pgettext
from seabattle.model import MatchView

from ...screens.controls import Control
from ...screens.screen import Button, Form, Menu, Row, Screen, in_rows
from ...words.terms import lines
from .keypad import open_board

STEPS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
TURN = "turn"
TO_COLUMN, TO_ROW = "c", "r"
"""Begin a step that moves a ship to the column or row whose number follows."""
ACTIONS = frozenset({"pick", "move", "shuffle", "typed-fleet", "start"})
"""The panel's actions. Their version is the fleet's edit count, their detail `side.ship[.step]`."""


def own_fleet(view: MatchView) -> Fleet:
    return view.board.charts[view.own_side].fleet


def setup_panel(
    view: MatchView,
    heading: str,
    selected: int | None,
    warning: str | None,
    *,
    asks_row: bool = False,
) -> Screen:
    """The panel. A selected ship gets keys for its column, or if the panel `asks_row`, its row."""
    side, fleet = view.own_side, own_fleet(view)
    seat, found = view.seats[side], clashes(view.rules, fleet)

    def control(action: str, *step: str) -> Control:
        detail = [str(side), "" if selected is None else str(selected), *step]
        return Control(action, view.id, seat.draft, ".".join(detail))

    text = lines(
        heading,
        warning and f"⚠️ {warning}",
        describe_fleet(fleet) if seat.preferences.text_mode else None,
        *(f"⚠️ {clash.description.translated()}" for clash in found),
        _("Move a ship clear to start.") if found else None,
    )
    ships = {
        str(n): f"{ship.kind.title.translated()} · {ship.translated()}"
        for n, ship in enumerate(fleet)
    }
    chosen = None if selected is None else str(selected)
    rows: list[Row] = [[Menu(_("Pick a ship to move or turn"), control("pick"), ships, chosen)]]
    if selected is not None:
        labels = (_("Left"), _("Up"), _("Down"), _("Right"), pgettext("rotate", "Turn"))
        steps = zip(labels, (*STEPS, TURN), strict=True)
        rows.append([Button(label, control("move", step)) for label, step in steps])
        start, lines_across = fleet[selected].start, range(view.rules.size)
        if asks_row:
            keys = {f"{TO_ROW}{at}": start._replace(row=at).translated() for at in lines_across}
        else:
            keys = {f"{TO_COLUMN}{at}": current_language().letters[at] for at in lines_across}
        rows += in_rows(
            [
                Button(label, control("move", step), ButtonStyle.primary)
                for step, label in keys.items()
            ]
        )
    rows.insert(
        0,
        [
            Button(_("Start battle"), control("start"), ButtonStyle.success, bool(found)),
            Button(_("Shuffle"), control("shuffle"), ButtonStyle.primary),
            Button(pgettext("write on the keyboard", "Type"), control("type-fleet")),
            *open_board(view),
        ],
    )
    if seat.preferences.text_mode:
        return Screen(text, rows)
    return Screen(text, rows, [setup_picture(view.rules, fleet, selected, side)])


def fleet_form(view: MatchView, unused: str | None = None) -> Form:
    """The form for typing a fleet, filled in with the draft, or with `unused` text to correct."""
    side, lengths = view.own_side, ", ".join(str(kind.length) for kind in view.rules.ships)
    return Form(
        title=_("Type your fleet"),
        control=Control("typed-fleet", view.id, view.seats[side].draft, f"{side}."),
        label=_("Each ship by its ends, or with a direction"),
        help=_(
            "Lengths {lengths}. As A1-A4 or, longest first, A1 down",
            lengths=lengths,
        ),
        max_length=MAX_FLEET_TEXT,
        default=unused or " ".join(ship.translated() for ship in own_fleet(view)),
    )
