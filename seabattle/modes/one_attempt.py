"""What the daily and an open hunt share: one private go each at the same fleet."""

from seabattle.engine import View
from seabattle.model import Ending
from seabattle.model.match import Match
from seabattle.modes.mode import GameMode


class OneAttempt(GameMode):
    """A mode in which nobody fires back. The member is side 0, and has no fleet."""

    counts_towards_limit = False
    follows_player = True

    def is_private(self, match: Match) -> bool:
        return True

    def view_for(self, match: Match, side: int | None) -> View:
        """Show the fleet only to a player who has sunk it, since others may still be hunting it."""
        if side is not None and match.winner == side:
            return match.game.final_view()
        return match.game.spectator_view()

    def fleets_to_export(self, side: int, *, is_over: bool, has_result: bool) -> tuple[int, ...]:
        return (side,)

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        return Ending.EXPIRED, None
