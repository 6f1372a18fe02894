"""A stored game: the engine's game, plus who plays it, where and by when.

It holds every secret, so it stays in the core. Front ends get a `MatchView`.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from seabattle.engine import Fleet, Game, Level, Square
from seabattle.model.listings import Listing
from seabattle.model.places import Place
from seabattle.model.progress import Progress
from seabattle.model.seats import ANONYMOUS, Seat
from seabattle.model.stages import Ending, Notice, Phase
from seabattle.model.terms import Mode, Pace
from seabattle.model.timers import Timer


@dataclass(frozen=True)
class Match(Progress):
    mode: Mode
    phase: Phase
    place: Place
    seats: tuple[Seat, Seat]
    game: Game
    timer: Timer
    created_at: datetime
    seed: str = field(repr=False)
    """Feeds the computer's tie-breaks. Never shown."""
    salt: str = field(repr=False)
    """Hides the computer's fleet in the fair-play hash. Shown at the end."""
    id: int = 0
    version: int = 0
    """Every save checks and raises this, so that of two rival changes one is refused."""
    level: Level | None = None
    pace: Pace | None = None
    rated: bool = False
    day: date | None = None
    hints: int = 0
    hinted_turn: int | None = None
    """The shots fired when the latest hint was given."""
    winner: int | None = None
    """None in a game that is over means that it is void."""
    ending: Ending | None = None
    rematch_side: int | None = None
    rematch_id: int | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None
    message_id: int | None = None
    """The one live board."""
    redraw_at: datetime | None = None
    """Set with every change, and cleared once the board is known to show it."""
    notice: Notice | None = None
    ping_id: int | None = None
    uncovered: bool = False
    """On a shared device: its message in Discord may still be showing a player's ships."""
    private: bool = False
    """Whether a game that is usually public is played in a message that only its player sees."""
    language: str | None = None
    """Of its public messages: its server's, or outside servers, that of whoever began it."""
    picks: tuple[Square, ...] = field(default=(), repr=False)
    """The squares that the side to fire has chosen so far for its salvo."""
    tournament_id: int | None = None
    round_of: int | None = None
    """In a tournament: how many players its round has room for, which is 2 in the final."""
    covered: bool = False
    """On a shared device: the ships are hidden until the player who is to act lifts the cover."""

    @property
    def _position(self) -> Game:
        return self.game

    @property
    def listing(self) -> Listing:
        """Enough to name the game by, with none of its secrets."""
        one, other = self.seats
        return Listing(
            id=self.id,
            mode=self.mode,
            phase=self.phase,
            guild_id=self.place.guild_id,
            channel_id=self.place.channel_id,
            player_0=one.user_id or ANONYMOUS,
            player_1=other.user_id,
            name_0=one.name,
            name_1=other.name,
            deadline=self.timer.deadline,
            timer_since=self.timer.since,
            message_id=self.message_id,
            day=self.day,
            place_kind=self.place.kind,
        )

    def with_seat(self, side: int, seat: Seat) -> "Match":
        return replace(self, seats=(seat, self.seats[1]) if side == 0 else (self.seats[0], seat))

    def with_draft(self, side: int, fleet: Fleet) -> "Match":
        """With a side's fleet changed, which outdates its setup panels."""
        seat = self.seats[side]
        fleets = (fleet, self.game.fleets[1]) if side == 0 else (self.game.fleets[0], fleet)
        changed = replace(self, game=replace(self.game, fleets=fleets))
        return changed.with_seat(side, replace(seat, draft=seat.draft + 1))

    def ended(self, ending: Ending, winner: int | None, now: datetime) -> "Match":
        """Leaving before the first shot makes no winner."""
        return replace(
            self,
            phase=Phase.OVER,
            ending=ending,
            winner=winner if self.shots_fired else None,
            ended_at=now,
            timer=replace(self.timer, wake_at=None),
            notice=None,
            picks=(),
        )
