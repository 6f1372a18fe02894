"""A game: its rules, two fleets and the shots fired. All else is derived."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from seabattle.engine.charts import Chart, Outcome, answer
from seabattle.engine.errors import GameOver, OutOfTurn
from seabattle.engine.fleets import Fleet, check_fleet
from seabattle.engine.rules import Rules
from seabattle.engine.squares import Square
from seabattle.engine.views import Move, View
from seabattle.language import phrase


@dataclass(frozen=True)
class Game:
    """An immutable battle between sides 0 and 1. Make one with `Game.start`.

    Give side 0 an empty fleet for a hunt, in which nobody fires back.
    """

    rules: Rules
    fleets: tuple[Fleet, Fleet] = field(repr=False)
    turn: int
    """The side that fires next."""
    moves: tuple[Move, ...] = ()
    winner: int | None = None

    @classmethod
    def start(cls, rules: Rules, fleets: tuple[Fleet, Fleet], first: int = 0) -> "Game":
        for fleet in fleets:
            check_fleet(rules, fleet)
        return cls(rules, fleets, first)

    @property
    def is_hunt(self) -> bool:
        return not self.fleets[0]

    def require_turn(self, side: int) -> None:
        if self.winner is None and side != self.turn:
            raise OutOfTurn(phrase("It is not your turn. Wait for your opponent's shot."))

    def fire(self, side: int, at: Square) -> "Game":
        self.require_turn(side)
        return self.play([at])

    def play(self, squares: Iterable[Square]) -> "Game":
        """Fire each square in order, for whichever side's turn it is."""
        moves, turn, winner = list(self.moves), self.turn, self.winner
        tried = [{shot.square for by, shot in moves if by == side} for side in (0, 1)]
        for at in squares:
            if winner is not None:
                raise GameOver(phrase("This game is over."))
            fleet = self.fleets[1 - turn]
            shot = answer(self.rules, fleet, tried[turn], at)
            tried[turn].add(at)
            moves.append(Move(turn, shot))
            if shot.sunk and all(tried[turn].issuperset(ship.squares) for ship in fleet):
                winner = turn
            elif not self.is_hunt and (shot.outcome is Outcome.MISS or not self.rules.extra_shot):
                turn = 1 - turn
        return replace(self, moves=tuple(moves), turn=turn, winner=winner)

    def target_of(self, side: int) -> Chart:
        """All that a side knows about the other's fleet."""
        return Chart(self.rules, tuple(shot for by, shot in self.moves if by == side))

    def spectator_view(self) -> View:
        """Only what both sides know."""
        return self._view(showing=())

    def player_view(self, side: int) -> View:
        return self._view(showing=(side,))

    def final_view(self) -> View:
        """Both fleets in the open, for a game that has ended."""
        return self._view(showing=(0, 1))

    def _view(self, showing: tuple[int, ...]) -> View:
        def chart(owner: int) -> Chart:
            known = self.target_of(1 - owner)
            return replace(known, fleet=self.fleets[owner]) if owner in showing else known

        return View(self.rules, (chart(0), chart(1)), self.moves, self.turn, self.is_hunt)
