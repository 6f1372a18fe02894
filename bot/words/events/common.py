"""What events of more than one kind say about their games."""

from seabattle.language import _
from seabattle.model import MatchView, Phase

from ..game import words_for


def ships_afloat(view: MatchView) -> tuple[int, int] | None:
    one, other = (len(chart.afloat) for chart in view.board.charts)
    return (one, other) if view.phase is Phase.BATTLE and view.shots_fired else None


def game_score(view: MatchView) -> str:
    """Say how a game under way stands, for a list of them."""
    if afloat := ships_afloat(view):
        return _("Ships afloat: {score}", score="–".join(map(str, afloat)))
    return words_for(view).stage()


def own_game_label() -> str:
    return _("Your game")
