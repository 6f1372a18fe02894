"""How far a game has got. It follows from public facts, so a match and its views share it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar, dataclass_transform

from seabattle.engine import Game, Level, Rules, View
from seabattle.model.seats import Seat
from seabattle.model.stages import Phase
from seabattle.model.terms import Pace

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def unchanging(cls: type[T]) -> type[T]:
    """Make a dataclass that is frozen for mypy alone.

    One that is frozen at run time takes four times as long to copy, and every shot makes some.
    """
    return dataclass(cls)


class Progress(ABC):
    phase: Phase
    seats: tuple[Seat, Seat]
    level: Level | None
    pace: Pace | None
    started_at: datetime | None
    ended_at: datetime | None

    @property
    @abstractmethod
    def _position(self) -> Game | View: ...

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def computer_level(self) -> Level:
        """The level that the computer plays at, in a game against it."""
        return self.level or self.rules.default_level

    @property
    def shots_fired(self) -> int:
        """Both sides' shots together. Buttons carry it, to expose a stale or repeated tap."""
        return len(self._position.moves)

    @property
    def side_to_fire(self) -> int:
        return self._position.turn

    @property
    def shots_due(self) -> int:
        return self._position.shots_due

    @property
    def first_side(self) -> int:
        moves = self._position.moves
        return moves[0].side if moves else self.side_to_fire

    @property
    def is_mid_turn(self) -> bool:
        """Whether the side that fired last has earned another shot."""
        moves = self._position.moves
        return bool(moves) and moves[-1].side == self.side_to_fire

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def players(self) -> tuple[int, ...]:
        """The ids of the members in the game."""
        return tuple(seat.user_id for seat in self.seats if seat.user_id)

    @property
    def is_played_on_page(self) -> bool:
        """Whether every member in it is using the touch board, so none is waiting on Discord."""
        return all(seat.on_page for seat in self.seats if seat.user_id)

    @property
    def has_shut_out_player(self) -> bool:
        return any(seat.is_shut_out for seat in self.seats)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The sides that the game is waiting for."""
        if self.phase is Phase.SETUP:
            return tuple(side for side in (0, 1) if not self.seats[side].ready)
        return (self.side_to_fire,) if self.phase is Phase.BATTLE else ()

    @property
    def step(self) -> int:
        """A number that changes whenever a player has done what the game was waiting for."""
        return self.shots_fired if self.started_at else -1

    @property
    def seconds(self) -> int:
        """How long a finished battle took."""
        if self.started_at is None or self.ended_at is None:
            return 0
        return round((self.ended_at - self.started_at).total_seconds())

    def is_placing(self, side: int) -> bool:
        """Whether a side can arrange its fleet. At daily pace, a challenger can do so at once."""
        is_early = self.phase is Phase.OFFERED and side == 0 and self.pace is Pace.DAILY
        is_time = self.phase is Phase.SETUP or (is_early and self.rules.has_setup)
        return is_time and not self.seats[side].ready

    def shots_by(self, side: int) -> int:
        return sum(move.side == side for move in self._position.moves)
