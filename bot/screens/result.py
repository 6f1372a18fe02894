"""How a game ended, in words."""

from bot.screens.screen import lines
from bot.screens.wording import duration, name_of, rating_text
from renderers import plural
from seabattle.sessions.model import Ending, Match
from seabattle.sessions.results import MAX_RATED_WINS_A_DAY, MIN_RATED_SHOTS

_NO_RESULT = {
    Ending.RESIGNED: "Called off before the first shot. No result is counted.",
    Ending.TIMEOUT: "Time ran out before the first shot, so this game is void.",
    Ending.DECLINED: "Challenge declined.",
    Ending.WITHDRAWN: "Challenge withdrawn.",
    Ending.EXPIRED: "This challenge expired unanswered.",
}
_HOW_LOST = {Ending.RESIGNED: "resigned", Ending.TIMEOUT: "ran out of time"}


def verdict(match: Match) -> str:
    if match.winner is None:
        return _NO_RESULT.get(match.ending or Ending.VOIDED, "This game is void: nobody loses.")
    text = f"🏆 **{name_of(match, match.winner)} wins!**"
    if match.ending in _HOW_LOST:
        text += f" {name_of(match, 1 - match.winner)} {_HOW_LOST[match.ending]}."
    return text


def outcome(match: Match) -> str:
    if match.winner is None:
        return verdict(match)
    shots = [f"{name_of(match, side)}: {plural(match.shots_by(side), 'shot')}" for side in (0, 1)]
    figures = " · ".join([*shots, duration(match.seconds)])
    if match.hints:
        figures += f" · {plural(match.hints, 'hint')}, so no record is set"
    return lines(verdict(match), figures)


def rating_changes(match: Match) -> str | None:
    if not match.rated or match.winner is None:
        return None
    changes = [
        f"{name_of(match, side)} {rating_text(seat.rating.rating, seat.rating.provisional)} "
        f"({round(seat.rating.rating) - round(seat.rating.rating - seat.rating.change):+})"
        for side, seat in enumerate(match.seats)
        if seat.rating
    ]
    if changes:
        return f"Ratings: {' · '.join(changes)}"
    if match.turn < MIN_RATED_SHOTS:
        return f"No rating change: the game ended before {MIN_RATED_SHOTS} shots were fired."
    return f"No rating change: only {MAX_RATED_WINS_A_DAY} wins a day over one member are rated."
