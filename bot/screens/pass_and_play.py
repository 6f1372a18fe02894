"""Two people on one device, in one private message."""

from discord import ButtonStyle

from bot.controls import Action
from bot.screens import board, keypad, panels
from bot.screens.position import latest_shots, read_out
from bot.screens.screen import Screen, lines
from bot.screens.wording import COLOURS, rules_text, sides_of
from renderers import battle_picture
from seabattle.sessions.model import Match, Phase


def covered(match: Match) -> Screen:
    """Hides both boards until the next player taps."""
    if match.is_over:
        return board.board(match)
    side = match.awaited[0]
    name = match.seats[side].name
    text = lines(
        latest_shots(match, match.public_view()),
        f"### {COLOURS[side]} Pass the device to {name}",
        "Both boards stay hidden until they tap.",
    )
    uncover = keypad.button(match, f"I'm {name}", Action.UNCOVER, str(side), ButtonStyle.primary)
    return Screen(text, [[uncover]])


def uncovered(match: Match) -> Screen:
    """What the player who is to act may see."""
    if match.is_over:
        return board.board(match)
    side = match.awaited[0]
    if match.phase is Phase.SETUP:
        return panels.setup(match, side)
    view, sides = match.game.player_view(side), sides_of(match, side)
    text_mode = match.seats[side].preferences.text_mode
    text = lines(
        f"**Pass and play** · {rules_text(match.rules)}",
        latest_shots(match, view),
        f"{COLOURS[side]} **{match.seats[side].name} to fire.**",
        read_out(view, sides, 1 - side) if text_mode else None,
    )
    files = [] if text_mode else [battle_picture(view, sides, 1 - side)]
    return Screen(text, keypad.columns(match), files)
