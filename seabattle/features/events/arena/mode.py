"""A quick duel in an arena, played on private panels or pages, for points as well as a rating."""

from datetime import datetime, timedelta

from seabattle.db.database import Connection
from seabattle.engine import Rules
from seabattle.features.duel.mode import Duel
from seabattle.features.events import event_members, events, lifecycle
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.event import Stage
from seabattle.model import Ending, Listing, Member, Notice, Phase, Place, PlayerAction, Timer
from seabattle.model.match import Match
from seabattle.runtime.context import Context

TO_PLACE = timedelta(seconds=45)
TO_FIRE, TO_FIRE_A_SALVO = timedelta(seconds=30), timedelta(seconds=60)


def turn_time(rules: Rules) -> timedelta:
    return TO_FIRE_A_SALVO if rules.salvo else TO_FIRE


class ArenaDuel(Duel):
    name = ARENA
    actions = frozenset(
        {PlayerAction.SEE_FLEET, PlayerAction.FIRE, PlayerAction.RESIGN, PlayerAction.REMARK}
    )
    counts_towards_limit = False
    is_in_series = True
    has_walkovers = True
    plays_unconfirmed_fleets = True

    def has_public_board(self, match: Match) -> bool:
        return False

    def may_move(self, game: Listing, to: Place) -> bool:
        return False

    def timer(self, match: Match, now: datetime) -> Timer:
        deadline = now + (TO_PLACE if match.phase is Phase.SETUP else turn_time(match.rules))
        return Timer(now, deadline, deadline - (self.warning(match) or timedelta()))

    def warning(self, match: Match) -> timedelta | None:
        """Ping a player who lets half a turn pass, or who has not touched their fleet by then."""
        if match.phase is Phase.BATTLE:
            return turn_time(match.rules) / 2
        is_anyone_away = any(not match.seats[side].draft for side in match.awaited)
        return TO_PLACE - TO_FIRE / 2 if is_anyone_away else None

    def notice_for(self, match: Match, event: Notice) -> Notice | None:
        return None

    def keeps_ping(self, match: Match) -> bool:
        return not match.is_over and match.timer.reminded

    async def record_shot(
        self,
        context: Context,
        connection: Connection,
        before: Match,
        after: Match,
        shooter: Member | None,
    ) -> None:
        """After a sinking, have the arena's table show how many ships each side has left."""
        if after.event_id and any(
            move.shot.sunk for move in after.game.moves[before.shots_fired :]
        ):
            await events.wake(connection, after.event_id, context.now())

    async def record_result(self, context: Context, connection: Connection, match: Match) -> Match:
        """Give out the points if the arena is still on, and pause a player who missed a turn."""
        assert match.event_id
        assert match.winner is not None
        arena = await events.load_in(context, connection, match.event_id)
        if arena.stage is Stage.RUNNING and not lifecycle.is_time_up(context, arena):
            for one in await arenas.players(connection, arena, *match.players):
                figures: dict[str, int] = {"played": one.played + 1, "streak": 0}
                if match.seats[match.players.index(one.member.id)].is_shut_out:
                    figures |= {"has_left": True, "counted": False}
                elif one.member.id == match.players[match.winner]:
                    figures |= {"score": one.points + one.next_win, "streak": one.streak + 1}
                    figures["won"] = one.won + 1
                    figures["has_beaten_someone"] = one.has_beaten_someone or match.shots_fired > 0
                elif match.ending is Ending.TIMEOUT:
                    figures["has_left"] = True
                await event_members.note(connection, arena.id, one.member.id, **figures)
        return (
            await super().record_result(context, connection, match) if match.shots_fired else match
        )
