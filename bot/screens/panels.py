"""The private panels that show a player their own fleet."""

from datetime import datetime

from discord import ButtonStyle

from bot.controls import Action, Control
from bot.screens import keypad
from bot.screens.position import latest_shots, read_out
from bot.screens.result import verdict
from bot.screens.screen import Button, Form, Menu, Row, Screen, lines
from bot.screens.wording import rules_text, sides_of, stamp
from renderers import battle_picture, describe_fleet, setup_picture
from seabattle.engine import MAX_FLEET_TEXT, clashes, format_fleet
from seabattle.sessions.model import Match, Mode, Phase

STEPS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
TURN = "turn"


def setup(match: Match, side: int, selected: int | None = None) -> Screen:
    """Every id here names the side and the ship in hand, as `side.ship[.step]`."""
    fleet, seat = match.game.fleets[side], match.seats[side]
    found = clashes(match.rules, fleet)

    def control(action: Action, *step: str) -> Control:
        detail = [str(side), "" if selected is None else str(selected), *step]
        return Control(action, match.id, seat.draft, ".".join(detail))

    who = f"{seat.name}, place" if match.mode is Mode.PASS_AND_PLAY else "Place"
    against = f" · {match.level.title()}" if match.level else ""
    text = lines(
        f"**{who} your fleet** · {rules_text(match.rules)}{against}",
        describe_fleet(fleet) if seat.preferences.text_mode else None,
        *(f"⚠️ {clash}" for clash in found),
        "Move a ship clear to start." if found else "Keep this one, shuffle, or move a ship.",
    )
    ships = {str(index): f"{ship.kind.name} · {ship}" for index, ship in enumerate(fleet)}
    chosen = None if selected is None else str(selected)
    rows: list[Row] = [[Menu("Pick a ship to move or turn", control(Action.PICK), ships, chosen)]]
    if selected is not None:
        steps = (*STEPS, TURN)
        rows.append([Button(step.title(), control(Action.MOVE, step)) for step in steps])
    rows.append(
        [
            Button("Start battle", control(Action.START), ButtonStyle.success, bool(found)),
            Button("Shuffle", control(Action.SHUFFLE), ButtonStyle.primary),
            Button("Type", control(Action.TYPE_FLEET)),
        ]
    )
    if seat.preferences.text_mode:
        return Screen(text, rows)
    return Screen(text, rows, [setup_picture(match.rules, fleet, selected, side)])


def fleet_form(match: Match, side: int) -> Form:
    lengths = ", ".join(str(kind.length) for kind in match.rules.ships)
    return Form(
        title="Type your fleet",
        control=Control(Action.TYPED_FLEET, match.id, match.seats[side].draft, f"{side}."),
        label="Each ship by its two ends",
        help=f"Lengths {lengths}, in any order.",
        max_length=MAX_FLEET_TEXT,
        default=format_fleet(match.game.fleets[side]),
    )


def fleet(match: Match, side: int, current_until: datetime) -> Screen:
    """A player's ships, with the enemy's shots."""
    view, sides = match.game.player_view(side), sides_of(match, side)
    text_mode = match.seats[side].preferences.text_mode
    if match.is_over:
        state = verdict(match)
    elif match.phase is Phase.SETUP:
        state = "Your fleet is ready. Waiting for your opponent's."
    else:
        state = latest_shots(match, view)
    rows: list[Row] = []
    footer = None
    if match.mode is Mode.PASS_AND_PLAY:
        rows = [[keypad.back_to_board(match, side)]]
    elif not match.is_over:
        rows = [[keypad.button(match, "Refresh", Action.REFRESH)]]
        footer = f"-# Kept current until {stamp(current_until, 't')}. After that, tap Refresh."
    text = lines(
        "**Your fleet**", state, read_out(view, sides, side) if text_mode else None, footer
    )
    return Screen(text, rows, [] if text_mode else [battle_picture(view, sides, side)])
