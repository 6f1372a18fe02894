"""A stored game: the engine's game, plus who plays it, where and by when.

It holds every secret, so it stays in the core. Front ends get a `MatchView`.
"""

from dataclasses import field, replace
from datetime import date, datetime

from seabattle.engine import Fleet, Game, Level, Square
from seabattle.model.listings import Listing
from seabattle.model.places import Place
from seabattle.model.progress import Progress, unchanging
from seabattle.model.seats import ANONYMOUS, Member, Seat
from seabattle.model.stages import Ending, Notice, Phase
from seabattle.model.terms import Pace
from seabattle.model.timers import Timer


@unchanging
class Match(Progress):
    mode: str
    """The name of its `GameMode`."""
    phase: Phase
    place: Place
    seats: tuple[Seat, Seat]
    game: Game
    timer: Timer
    created_at: datetime
    seed: str = field(repr=False)
    """Seeds the computer's random choices. Never shown."""
    salt: str = field(repr=False)
    """Hides the computer's fleet in the fair-play hash. Shown at the end."""
    id: int = 0
    version: int = 0
    """Every save checks and raises this, so that of two simultaneous changes one is refused."""
    level: Level | None = None
    pace: Pace | None = None
    rated: bool = False
    day: date | None = None
    hints: int = 0
    hinted_turn: int | None = None
    """How many shots had been fired when the latest hint was given."""
    winner: int | None = None
    """The winning side. None in a finished game means that it had no result."""
    ending: Ending | None = None
    rematch_side: int | None = None
    rematch_id: int | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None
    message_id: int | None = None
    """The message that is the game's live board. There is only ever one."""
    redraw_at: datetime | None = None
    """When to redraw the board. A visible change sets it, and showing that change clears it."""
    notice: Notice | None = None
    ping_id: int | None = None
    uncovered: bool = False
    """On a shared device: whether its message in Discord may still show a player's ships."""
    private: bool = False
    """Whether a game that is usually public is played in a message that only its player sees."""
    language: str | None = None
    """The language of its public messages: its server's, or outside servers, its starter's."""
    picks: tuple[Square, ...] = field(default=(), repr=False)
    """The squares that the side to fire has chosen so far for its salvo."""
    round_of: int | None = None
    """In a knockout: how many players its round has room for, which is 2 in the final."""
    covered: bool = False
    """On a shared device: whether the ships are hidden until the next player lifts the cover."""

    event_id: int | None = None
    """The event that it is part of."""
    quiet: bool = False
    """Whether an event's game is played on private panels, with no board in the channel."""

    ahead: tuple[Square, ...] = field(default=(), repr=False)
    """The shots that the side which is not to fire has fired ahead. Only that side may know.

    Any that are left at the end are shown to nobody, and only prove that a player turned up.
    """
    call_at: datetime | None = None
    """When to ping the player who is needed, unless their opponent fires again before then."""
    called_step: int | None = None
    """The `step` at which a ping last went out, so that nobody gets two for one step."""
    ended_by: int | None = None
    """The side whose shot or resignation ended it, and so knows the result already."""

    second_place: Place | None = None
    second_language: str | None = None
    """In a private duel, side 1's place and language. `place` and `language` are then side 0's."""

    @property
    def shots_taken(self) -> int:
        """Both sides' shots together, with those fired ahead."""
        return self.shots_fired + len(self.ahead)

    def shots_taken_by(self, side: int) -> int:
        """One side's shots, with any that it fired ahead."""
        return self.shots_by(side) + (0 if side == self.side_to_fire else len(self.ahead))

    def place_of(self, side: int | None) -> Place:
        return self.second_place if side == 1 and self.second_place else self.place

    def language_of(self, side: int | None) -> str | None:
        return self.second_language if side == 1 and self.second_place else self.language

    def is_won_unaided_by(self, side: int) -> bool:
        return side == self.winner and not self.hints

    @property
    def _position(self) -> Game:
        return self.game

    @property
    def listing(self) -> Listing:
        """The game's summary for a list, with none of its secrets."""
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

    def changed(self, **fields: object) -> "Match":
        """A copy with other values in some fields. It takes a tenth as long as `replace` does."""
        copy = object.__new__(Match)
        copy.__dict__ = self.__dict__ | fields
        return copy

    def with_seat(self, side: int, seat: Seat) -> "Match":
        return replace(self, seats=(seat, self.seats[1]) if side == 0 else (self.seats[0], seat))

    def brought_to(self, place: Place, by: Member) -> "Match":
        """A copy in another channel, under its player's name there: a nickname is one server's."""
        side = self.players.index(by.id)
        return replace(self.with_seat(side, replace(self.seats[side], name=by.name)), place=place)

    def with_draft(self, side: int, fleet: Fleet) -> "Match":
        """A copy with one side's fleet replaced, which outdates that side's setup panels."""
        seat = self.seats[side]
        fleets = (fleet, self.game.fleets[1]) if side == 0 else (self.game.fleets[0], fleet)
        changed = replace(self, game=replace(self.game, fleets=fleets))
        return changed.with_seat(side, replace(seat, draft=seat.draft + 1))

    def ended(self, ending: Ending, winner: int | None, now: datetime) -> "Match":
        """A copy that is over. It has no winner if no shot was fired."""
        return replace(
            self,
            phase=Phase.OVER,
            ending=ending,
            winner=winner if self.shots_taken else None,
            ended_at=now,
            timer=replace(self.timer, wake_at=None),
            notice=None,
            call_at=None,
            picks=(),
        )
