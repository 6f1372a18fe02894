"""Two people on one member's device, in one private message. It counts in no stats."""

from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.model import Member, PlayerAction, Seat
from seabattle.model.match import Match
from seabattle.model.refusals import AlreadyPlaying, NextStep
from seabattle.play.mode import GameMode


class PassAndPlay(GameMode):
    name = PASS_AND_PLAY
    actions = frozenset(
        {PlayerAction.SEE_FLEET, PlayerAction.FIRE, PlayerAction.RESIGN, PlayerAction.START_ALONE}
    )
    play_again = NextStep.PASS_AND_PLAY
    one_to_a_channel = True
    shares_device = True

    def seats_for(self, member: Member) -> tuple[Seat, Seat]:
        return Seat(member.id, "Player 1"), Seat(member.id, "Player 2")

    def make_way(self, running: Match, wanted: Match) -> Match | None:
        """Resume a game with the same rules. Withdraw another only if nobody has touched it."""
        if running.rules == wanted.rules:
            return running
        if running.shots_fired or any(seat.draft or seat.ready for seat in running.seats):
            raise AlreadyPlaying(running)
        return None

    def side_of(self, match: Match, user_id: int) -> int:
        """The side that is to act, or at the end the winner, since the member holds both seats."""
        return match.awaited[0] if match.awaited else match.winner or 0

    def side_to_review(self, match: Match, own: int, asked: int | None) -> int:
        return own if asked is None else asked

    def is_private(self, match: Match) -> bool:
        return True

    def fleets_to_export(self, side: int, *, is_over: bool, has_result: bool) -> tuple[int, ...]:
        """Export no fleet until the game is over, since either player could ask for the data."""
        return (0, 1) if is_over else ()
