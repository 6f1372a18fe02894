"""A duel in a knockout. A place in the next round is at stake from the start."""

from types import MappingProxyType

from seabattle.db.database import Connection
from seabattle.features.duel.mode import Duel
from seabattle.features.events import events
from seabattle.features.events.kind import KINDS
from seabattle.features.events.tournament import TOURNAMENT
from seabattle.language import phrase
from seabattle.model import Ending, Member, Notice, PlayerAction
from seabattle.model.match import Match
from seabattle.runtime.context import Context


class TournamentDuel(Duel):
    name = TOURNAMENT
    actions = frozenset(
        {PlayerAction.SEE_FLEET, PlayerAction.FIRE, PlayerAction.RESIGN, PlayerAction.REMARK}
    )
    refusals = MappingProxyType(
        {**Duel.refusals, PlayerAction.START_ALONE: phrase("A tournament game has no rematch.")}
    )
    counts_towards_limit = False
    is_in_series = True
    has_walkovers = True

    def has_public_board(self, match: Match) -> bool:
        return not match.quiet

    def notice_for(self, match: Match, event: Notice) -> Notice | None:
        """A quiet game's result is told by the bracket alone."""
        return None if match.quiet and event is Notice.RESULT else super().notice_for(match, event)

    async def record_shot(
        self,
        context: Context,
        connection: Connection,
        before: Match,
        after: Match,
        shooter: Member | None,
    ) -> None:
        """After a sinking, have the bracket show how many ships each side has left."""
        if (
            any(move.shot.sunk for move in after.game.moves[before.shots_fired :])
            and not after.is_over
        ):
            tournament = await events.load_in(context, connection, after.event_id or 0)
            await events.request_edit(
                connection, tournament, context.now() + KINDS[TOURNAMENT].gather_edits
            )
            await events.note_change(connection, tournament.id)

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        if stranded:
            return Ending.VOIDED, None
        late = match.awaited
        return Ending.TIMEOUT, 1 - late[0] if len(late) == 1 else None

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        """Count the result as a duel's, except for a walkover, which counts only in the bracket."""
        return (
            await super().record_result(context, connection, match) if match.shots_taken else match
        )
