"""One wave of a raid: a whole channel's crew on one side, and the computer on the other."""

from seabattle.ai import Memory
from seabattle.engine import Game, View
from seabattle.model import Mode, PlayerAction
from seabattle.model.match import Match
from seabattle.modes.computer import MEMBER, Computer
from seabattle.modes.mode import GameMode


class RaidWave(GameMode):
    """No member is seated in it, and its raid's post is its board. It counts in no stats."""

    name = Mode.RAID
    actions = frozenset({PlayerAction.FIRE})

    def has_public_board(self, match: Match) -> bool:
        return False

    def view_for(self, match: Match, side: int | None) -> View:
        """Show the crew's fleet to everyone."""
        return super().view_for(match, MEMBER)

    def must_reply(self, match: Match) -> bool:
        return Computer().must_reply(match)

    def reply(self, match: Match, memory: Memory | None) -> Game:
        return Computer().reply(match, None)
