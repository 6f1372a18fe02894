"""A duel at daily pace with no public board, which each player can play from anywhere."""

from datetime import datetime

from seabattle.db.database import Connection
from seabattle.features.duel.mode import Duel
from seabattle.features.private_duel import FOUND, INVITED, cross_server, finding
from seabattle.features.private_duel.offers import OPEN_FOR
from seabattle.language import phrase
from seabattle.members import access, blocks
from seabattle.model import Listing, Member, Phase, Place, PlayerAction, Timer
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.runtime.context import Context


class PrivateDuel(Duel):
    actions = Duel.actions - {PlayerAction.ANSWER_CHALLENGE}
    play_again = NextStep.NEW_GAME
    follows_player = True
    has_own_places = True
    managers_may_end = False

    def has_public_board(self, match: Match) -> bool:
        return False

    def is_open_to_spectators(self, match: Match) -> bool:
        return False

    def may_move(self, game: Listing, to: Place) -> bool:
        return False

    def timer(self, match: Match, now: datetime) -> Timer:
        if match.phase is Phase.OFFERED:
            return Timer(now, now + OPEN_FOR, now + OPEN_FOR)
        return super().timer(match, now)

    async def check_rematch(
        self, context: Context, match: Match, member: Member, place: Place
    ) -> None:
        """Refuse players who may not meet. Every reason gets the same text, to reveal nothing."""
        if len(match.players) == 2 and not await self._may_meet(context, match):
            raise NotNow(phrase("You can't have a rematch with this opponent."))

    async def _may_meet(self, context: Context, match: Match) -> bool:
        return True


class FoundDuel(PrivateDuel):
    """A duel from Find an opponent. Between servers it is unrated, and players have aliases."""

    name = FOUND
    actions = PrivateDuel.actions | {PlayerAction.BLOCK}

    async def take_early_fleet(self, context: Context, before: Match, after: Match) -> Match:
        return await finding.take_or_leave(context, before, after)

    async def record_no_result(self, connection: Connection, match: Match) -> None:
        await finding.stop_waiting(connection, match.id)

    async def _may_meet(self, context: Context, match: Match) -> bool:
        seated = [(user_id, match.place_of(side)) for side, user_id in enumerate(match.players)]
        async with context.database.read() as connection:
            if await blocks.keeps_apart(context, connection, *match.players):
                return False
            for user_id, place in () if match.rated else seated:
                if not await cross_server.meets_anyone(connection, user_id, place.home_id):
                    return False
        return not any([await access.is_shut_out(context, place, one) for one, place in seated])


class InvitedDuel(PrivateDuel):
    """A member on side 0, and their guest on side 1."""

    name = INVITED
