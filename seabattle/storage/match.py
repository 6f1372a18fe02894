"""A stored game: the engine's game, plus who plays it, where and by when."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from seabattle.engine import Game, Level, Rules, View

ANONYMOUS = 0
"""The player id left in a duel by a member who deleted their data."""


class Mode(StrEnum):
    COMPUTER = "computer"
    DUEL = "duel"
    DAILY = "daily"
    PASS_AND_PLAY = "pass-and-play"


class Phase(StrEnum):
    OFFERED = "offered"
    SETUP = "setup"
    BATTLE = "battle"
    OVER = "over"


class Pace(StrEnum):
    LIVE = "live"
    DAILY = "daily"


class Ending(StrEnum):
    SUNK = "sunk"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    VOIDED = "voided"


class Notice(StrEnum):
    """A short new message that a duel owes its channel."""

    TURN = "turn"
    REMINDER = "reminder"
    RESULT = "result"


class Place(NamedTuple):
    guild_id: int
    channel_id: int


class Preferences(NamedTuple):
    text_mode: bool = False
    pings: bool = True
    listed: bool = True


class RatingChange(NamedTuple):
    rating: float
    change: float
    provisional: bool


@dataclass(frozen=True)
class Seat:
    """One side's player. `user_id` is None for the computer and for an open challenge."""

    user_id: int | None = None
    name: str = ""
    ready: bool = False
    draft: int = 0
    """Counts edits of the fleet, so that an outdated setup panel can be told."""
    rating: RatingChange | None = None
    preferences: Preferences = field(default=Preferences())
    """Read along with the game, never written with it."""


@dataclass(frozen=True)
class Timer:
    since: datetime
    """Downtime before this moment has been given back already."""
    deadline: datetime
    wake_at: datetime | None
    """When the game next needs attention: its reminder, or its deadline."""
    reminded: bool = False


@dataclass(frozen=True)
class Match:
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
    winner: int | None = None
    """None in a game that is over means that it is void."""
    ending: Ending | None = None
    rematch_side: int | None = None
    rematch_id: int | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None
    message_id: int | None = None
    """The one live public board."""
    redraw_at: datetime | None = None
    """Set with every change, and cleared once the board is known to show it."""
    notice: Notice | None = None
    ping_id: int | None = None

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def turn(self) -> int:
        """Shots so far. Buttons carry it, so that a stale or repeated click can be told."""
        return len(self.game.moves)

    @property
    def first_side(self) -> int:
        return self.game.moves[0].side if self.game.moves else self.game.turn

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def is_private(self) -> bool:
        return self.mode in (Mode.DAILY, Mode.PASS_AND_PLAY)

    @property
    def has_public_board(self) -> bool:
        return self.mode is Mode.DUEL or (self.mode is Mode.COMPUTER and bool(self.started_at))

    @property
    def players(self) -> tuple[int, ...]:
        """The ids of the members in the game."""
        return tuple(seat.user_id for seat in self.seats if seat.user_id)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The sides that the game is waiting for."""
        if self.phase is Phase.SETUP:
            return tuple(side for side in (0, 1) if not self.seats[side].ready)
        return (self.game.turn,) if self.phase is Phase.BATTLE else ()

    @property
    def seconds(self) -> int:
        """How long a finished battle took."""
        if self.started_at is None or self.ended_at is None:
            return 0
        return round((self.ended_at - self.started_at).total_seconds())

    def shots_by(self, side: int) -> int:
        return sum(move.side == side for move in self.game.moves)

    def public_view(self) -> View:
        """What anyone may see. A daily's fleet stays hidden, as others are still hunting it."""
        if self.is_over and self.turn and self.mode is not Mode.DAILY:
            return self.game.final_view()
        return self.game.spectator_view()

    def with_seat(self, side: int, seat: Seat) -> "Match":
        return replace(self, seats=(seat, self.seats[1]) if side == 0 else (self.seats[0], seat))
