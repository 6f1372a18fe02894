"""A match as one viewer may know it."""

from datetime import date, datetime
from typing import NamedTuple

from seabattle.engine import Level, Square, View
from seabattle.model.places import Place
from seabattle.model.progress import Progress, unchanging
from seabattle.model.seats import Seat
from seabattle.model.stages import Ending, Notice, Phase, PlayerAction
from seabattle.model.terms import Pace
from seabattle.model.timers import Timer


class FairPlay(NamedTuple):
    """Proof that the computer's fleet never moved: `hash` is the SHA-256 of `proof`."""

    hash: str
    proof: str | None
    """The fleet and a salt, once the game is over."""


@unchanging
class MatchView(Progress):
    """What one viewer may know of a match. A field added to `Match` stays out until added here.

    Fields that `Match` has too are described there.
    """

    side: int | None
    """The side whose view this is, or None for the public view."""
    board: View
    actions: frozenset[PlayerAction]
    is_private: bool
    """Whether it is played in a message that only its player sees."""
    has_public_board: bool
    keeps_ping: bool
    """Whether the latest ping should stay up, because someone has yet to act on it."""
    fair_play: FairPlay | None
    aims_in_private: bool
    """Whether a salvo is picked on a private panel, because an opponent watches the board."""
    visible_picks: tuple[Square, ...]
    id: int
    version: int
    mode: str
    phase: Phase
    place: Place
    seats: tuple[Seat, Seat]
    timer: Timer
    level: Level | None
    pace: Pace | None
    rated: bool
    day: date | None
    hints: int
    winner: int | None
    ending: Ending | None
    rematch_side: int | None
    rematch_id: int | None
    started_at: datetime | None
    ended_at: datetime | None
    message_id: int | None
    redraw_at: datetime | None
    notice: Notice | None
    ping_id: int | None
    uncovered: bool
    language: str | None
    round_of: int | None
    covered: bool
    shares_device: bool
    has_page: bool
    """Whether the touch board is on offer: the host and the server's managers both allow it."""

    event_id: int | None
    is_in_series: bool
    """Whether its event may give its players another game after it."""
    has_crew: bool
    """Whether anyone in its channel may fire for side 0."""
    has_own_places: bool
    """Whether each side plays privately, from a place of its own. `place` is then the viewer's."""
    fires_ahead: bool
    """Whether players can fire on without waiting. A player's view then has them always to fire."""
    side_needed: int
    """The side whose shot the game needs next, and whose clock is running."""
    ended_by: int | None

    @property
    def is_ahead(self) -> bool:
        """Whether the viewer's next shot would be fired ahead, or they have none left to fire."""
        is_playing = self.fires_ahead and self.phase is Phase.BATTLE and self.side is not None
        return is_playing and self.side != self.side_needed

    @property
    def replaced_by(self) -> int | None:
        """The game in which a withdrawn game's fleet is played instead."""
        return self.rematch_id if self.ending is Ending.WITHDRAWN else None

    @property
    def series_id(self) -> int | None:
        """The event in which its players may get another game."""
        return self.event_id if self.is_in_series else None

    @property
    def is_watchable(self) -> bool:
        """Whether anyone in its channel may follow it."""
        return self.has_public_board or self.is_in_series or self.has_crew

    @property
    def _position(self) -> View:
        return self.board

    @property
    def own_side(self) -> int:
        assert self.side is not None, "this is a spectator's view"
        return self.side
