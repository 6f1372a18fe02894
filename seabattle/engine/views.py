"""Views: the part of a game that one player or spectator is allowed to see."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from seabattle.engine.charts import Chart, Shot
from seabattle.engine.rules import Rules


class Move(NamedTuple):
    """A shot, and the side (0 or 1) that fired it."""

    side: int
    shot: Shot


@dataclass(frozen=True)
class View:
    """Both grids of a game, as one viewer may see them.

    `charts[side]` is that side's own grid, which the other side fires at. In a hunt, side 0 has no
    fleet and is never fired at.
    """

    rules: Rules
    charts: tuple[Chart, Chart]
    moves: tuple[Move, ...]
    turn: int
    """The side that fires next."""
    is_hunt: bool
    shots_ahead: int = 0
    """How many of the last moves the viewer has fired ahead. Nobody else knows of those."""

    def target_of(self, side: int) -> Chart:
        """Return the chart that a side fires at."""
        return self.charts[1 - side]

    @property
    def shots_due(self) -> int:
        """How many shots the side to fire must choose before any is answered."""
        if not self.rules.salvo:
            return 1
        shots = len(self.charts[self.turn].afloat) if self.moves else self.rules.opening_salvo
        return min(shots, len(self.target_of(self.turn).open_water))

    def salvos_of(self, side: int) -> tuple[int, ...]:
        """List how many shots each of a side's salvos had. Without Salvo, each shot is a 1."""
        if not self.rules.salvo:
            return (1,) * len(self.target_of(side).shots)
        turns = groupby(move.side for move in self.moves)
        return tuple(len(list(shots)) for gunner, shots in turns if gunner == side)

    def latest_volley(self, side: int) -> tuple[Shot, ...]:
        """Return the shots of a side's latest turn. In a hunt, that is only the latest shot."""
        if self.shots_ahead and side == self.moves[-1].side:
            return (self.moves[-1].shot,)
        volley: list[Shot] = []
        for move in reversed(self.moves):
            if move.side == side:
                volley.insert(0, move.shot)
            if volley and (move.side != side or self.is_hunt):
                break
        return tuple(volley)
