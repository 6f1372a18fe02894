"""A duel in a knockout. A place in the next round is at stake from the start."""

from datetime import timedelta
from types import MappingProxyType

from seabattle.language import phrase
from seabattle.model import Ending, Mode, Notice, PlayerAction
from seabattle.model.match import Match
from seabattle.model.posts import PostKind
from seabattle.modes.duel import Duel
from seabattle.storage import posts, tournaments
from seabattle.storage.database import Connection

BATCH_EDITS = timedelta(seconds=10)
"""The bracket is edited this long after a sinking, once for all those that come by then."""


class TournamentDuel(Duel):
    name = Mode.TOURNAMENT
    actions = frozenset({PlayerAction.SEE_FLEET, PlayerAction.FIRE, PlayerAction.RESIGN})
    refusals = MappingProxyType(
        {**Duel.refusals, PlayerAction.START_ALONE: phrase("A tournament game has no rematch.")}
    )
    counts_towards_limit = False
    has_walkovers = True

    def has_public_board(self, match: Match) -> bool:
        return not match.quiet

    def notice_for(self, match: Match, event: Notice) -> Notice | None:
        """A quiet game's result is told by the bracket alone."""
        return None if match.quiet and event is Notice.RESULT else super().notice_for(match, event)

    async def record_sinking(self, connection: Connection, match: Match) -> None:
        """Have the bracket show how many ships each side has left."""
        bracket = posts.about(PostKind.TOURNAMENT, [match.tournament_id or 0])
        await posts.request_edit(connection, bracket, match.timer.since + BATCH_EDITS)
        await tournaments.note_change(connection, match.tournament_id or 0)

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        if stranded:
            return Ending.VOIDED, None
        late = match.awaited
        return Ending.TIMEOUT, 1 - late[0] if len(late) == 1 else None

    async def record_result(self, connection: Connection, match: Match) -> Match:
        """Count the result as a duel's, except for a walkover, which counts only in the bracket."""
        return await super().record_result(connection, match) if match.shots_fired else match
