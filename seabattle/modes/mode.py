"""The base class of every mode. Its defaults are for a plain game between two sides."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from types import MappingProxyType

from seabattle.ai import Memory
from seabattle.engine import Game, View
from seabattle.language import Phrase, phrase
from seabattle.model import (
    Ending,
    FairPlay,
    Listing,
    Member,
    Mode,
    Notice,
    Place,
    PlayerAction,
    Seat,
    Timer,
    timers,
)
from seabattle.model.match import Match
from seabattle.model.refusals import AlreadyPlaying, NextStep
from seabattle.storage.database import Connection


class GameMode:
    name: Mode
    actions: frozenset[PlayerAction] = frozenset()
    refusals: Mapping[PlayerAction, Phrase] = MappingProxyType(
        {
            PlayerAction.HINT: phrase(
                "Hints are for games against the computer. Afterwards, Review works on any."
            )
        }
    )
    """Why an action that is not among `actions` is refused."""
    play_again: NextStep = NextStep.NEW_GAME

    one_to_a_channel: bool = False
    """Whether a member can have only one unfinished game of this kind in each channel."""
    counts_towards_limit: bool = True
    follows_player: bool = False
    """Whether it can be played from any channel, and not just the one where it began."""
    has_fixed_deadline: bool = False
    """Whether the deadline stands whatever happens, outages included."""
    shares_device: bool = False
    """Whether one member stands for both players, who take turns at that member's screen."""
    has_opponent: bool = False
    """Whether a second member plays, so that the game is kept when one deletes their data."""
    has_walkovers: bool = False
    """Whether resigning or running out of time makes a winner even before the first shot."""

    plays_unconfirmed_fleets: bool = False
    """Whether the battle starts with the fleets as they stand, once time for placing is up."""

    # Starting

    def seats_for(self, member: Member) -> tuple[Seat, Seat]:
        return Seat(*member), Seat(ready=True)

    def make_way(self, running: Match, wanted: Match) -> Match | None:
        """Decide what becomes of a member's game in a channel when they ask for another like it.

        Return it, changed if need be, to carry on with it instead, or None to withdraw it. Raise
        `AlreadyPlaying` to leave the choice to the member.
        """
        raise AlreadyPlaying(running)

    # Seeing

    def side_of(self, match: Match, user_id: int) -> int:
        """The side of a member who is in the game."""
        return 0 if match.seats[0].user_id == user_id else 1

    def side_to_review(self, match: Match, own: int, asked: int | None) -> int:
        return own

    def is_open_to_spectators(self, match: Match) -> bool:
        """Whether those who watched it may review its players, once it is over."""
        return False

    def is_private(self, match: Match) -> bool:
        return match.private

    def has_public_board(self, match: Match) -> bool:
        return not self.is_private(match)

    def without_audience(self, match: Match, now: datetime) -> Match:
        """What the game becomes if its first board turns out to be visible to only one member."""
        return match

    def view_for(self, match: Match, side: int | None) -> View:
        """The grids as one side may see them, or with None, as anyone may."""
        if match.is_over and match.shots_fired:
            return match.game.final_view()
        return match.game.spectator_view() if side is None else match.game.player_view(side)

    def fleets_to_export(self, side: int, *, is_over: bool, has_result: bool) -> tuple[int, ...]:
        """The sides whose fleets go into the data export of the member on `side`."""
        return (side, 1 - side) if has_result else (side,)

    async def is_still_hunted(self, connection: Connection, match: Match, now: datetime) -> bool:
        """Whether others can still hunt the fleet that this game's player fired at."""
        return False

    def fair_play(self, match: Match) -> FairPlay | None:
        return None

    # Playing

    def must_reply(self, match: Match) -> bool:
        """Whether the computer fires next."""
        return False

    def studied_member(self, match: Match) -> int | None:
        """The member whose earlier fleets the computer learns from, if any."""
        return None

    def reply(self, match: Match, memory: Memory | None) -> Game:
        """The game after the computer's shots. This runs on a worker thread."""
        return match.game

    async def record_sinking(self, connection: Connection, match: Match) -> None:
        """React to a ship's sinking in a game that goes on, in the transaction that stores it."""

    def may_move(self, game: Listing, to: Place) -> bool:
        """Whether a game whose channel has gone can carry on in this other one."""
        return False

    # Keeping time

    def timer(self, match: Match, now: datetime) -> Timer:
        """The timer for the step that begins now, such as a turn."""
        return timers.fresh(match.phase, None, now)

    def check_in_time(self, match: Match, now: datetime) -> None:
        """Raise if it is too late to fire. Usually a shot counts until the timeout is stored."""

    def warning(self, match: Match) -> timedelta | None:
        """How long before the deadline the awaited players are reminded, if at all."""
        return None

    def on_deadline(self, match: Match, *, stranded: bool) -> tuple[Ending, int | None]:
        """How it ends when time runs out, and who wins.

        Nobody loses a `stranded` game, whose channel can no longer be played in.
        """
        if stranded:
            return Ending.VOIDED, None
        return Ending.TIMEOUT, 1 - match.side_to_fire

    def notice_for(self, match: Match, event: Notice) -> Notice | None:
        """The notice to send for something that has just happened, if the mode sends one."""
        return None

    def keeps_ping(self, match: Match) -> bool:
        return False

    # Ending

    async def record_result(self, connection: Connection, match: Match) -> Match:
        """Count a game that has just been won, in the transaction that ends it."""
        return match

    async def par(self, connection: Connection, match: Match) -> float | None:
        """The shots that Expert needs for this game's fleet, if that is on record."""
        return None
