"""A duel in a knockout. A place in the next round is at stake from the start."""

from types import MappingProxyType

from seabattle.language import phrase
from seabattle.model import Ending, Mode, PlayerAction
from seabattle.model.match import Match
from seabattle.modes.duel import Duel
from seabattle.storage.database import Connection


class TournamentDuel(Duel):
    name = Mode.TOURNAMENT
    actions = frozenset({PlayerAction.SEE_FLEET, PlayerAction.FIRE, PlayerAction.RESIGN})
    refusals = MappingProxyType(
        {**Duel.refusals, PlayerAction.START_ALONE: phrase("A tournament game has no rematch.")}
    )
    counts_towards_limit = False
    has_walkovers = True

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        if stranded:
            return Ending.VOIDED, None
        late = match.awaited
        return Ending.TIMEOUT, 1 - late[0] if len(late) == 1 else None

    async def record_result(self, connection: Connection, match: Match) -> Match:
        """Count the result as a duel's, except for a walkover, which counts only in the bracket."""
        return await super().record_result(connection, match) if match.shots_fired else match
