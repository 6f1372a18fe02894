"""A position in message text: the latest shots, and both fleets read out."""

from bot.screens.screen import Screen, lines
from bot.screens.wording import COLOURS, name_of, plain, sides_of
from renderers import Side, describe_chart, describe_shot
from seabattle.engine import View
from seabattle.sessions import solo
from seabattle.sessions.model import Match, Mode

_SHOTS_TOLD = 8


def latest_shots(match: Match, view: View) -> str:
    """Each side's latest turn, the older one first."""
    if not view.moves:
        return ""
    told = []
    for side in (1 - view.moves[-1].side, view.moves[-1].side):
        if volley := view.latest_volley(side):
            shots = ["…"] * (len(volley) > _SHOTS_TOLD) + [
                f"**{describe_shot(shot)}**" if shot.sunk else describe_shot(shot)
                for shot in volley[-_SHOTS_TOLD:]
            ]
            who = "You" if view.is_hunt else f"{COLOURS[side]} {name_of(match, side)}"
            told.append(f"{who} fired at {', '.join(shots)}.")
    return lines(*told)


def read_out(view: View, sides: tuple[Side, Side], first: int) -> str:
    order = (1,) if view.is_hunt else (first, 1 - first)
    charts = (describe_chart(view.charts[side], plain(sides[side].name)) for side in order)
    return "\n" + "\n\n".join(charts)


def fair_play(match: Match) -> str | None:
    """The computer's commitment to its fleet and, once the game is over, the proof."""
    if match.mode is not Mode.COMPUTER or match.started_at is None:
        return None
    promise = f"-# Fair-play hash of the computer's fleet: `{solo.fair_play_hash(match)}`"
    if not match.is_over:
        return promise
    return f"{promise}\n-# Check it: `printf '{solo.fair_play_proof(match)}' | sha256sum`"


def status(match: Match, side: int) -> Screen:
    """For one player's eyes only."""
    view = match.public_view() if match.is_over else match.game.player_view(side)
    if match.is_over:
        state = "This game is over."
    elif match.started_at is None:
        state = "Fleets are being placed."
    else:
        state = "It is your turn." if view.turn == side else "It is your opponent's turn."
    viewer = None if match.is_over and match.mode is Mode.PASS_AND_PLAY else side
    fleets = read_out(view, sides_of(match, viewer), 1 - side)
    return Screen(lines(state, latest_shots(match, view), fleets, fair_play(match)))
