"""A game: its rules, two fleets and the shots fired. Everything else is worked out from those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from seabattle.engine.charts import Chart, Outcome, Shot, answer, check_target
from seabattle.engine.errors import GameOver, OutOfTurn, WrongSalvo
from seabattle.engine.fleets import Fleet, check_fleet
from seabattle.engine.rules import Rules
from seabattle.engine.squares import Square
from seabattle.engine.views import Move, View
from seabattle.language import phrase, plural_phrase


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
        """Begin a game in which side `first` fires first. Raises `IllegalFleet` for a bad fleet."""
        for fleet in fleets:
            check_fleet(rules, fleet)
        return cls(rules, fleets, first)

    @property
    def is_hunt(self) -> bool:
        """Whether only side 0 fires, having no fleet of its own."""
        return not self.fleets[0]

    def require_turn(self, side: int) -> None:
        """Raise `OutOfTurn` if the game is still on and it is the other side's turn."""
        if self.winner is None and side != self.turn:
            raise OutOfTurn(phrase("It is not your turn. Wait for your opponent's shot."))

    @property
    def shots_due(self) -> int:
        """How many shots the side to fire must choose before any is answered."""
        return self.spectator_view().shots_due if self.rules.salvo else 1

    def fire(self, side: int, at: Square) -> "Game":
        """Fire one shot, and return the game after it."""
        self.require_turn(side)
        return self.fire_salvo(side, [at]) if self.rules.salvo else self._apply_shots([at])

    def fire_salvo(self, side: int, squares: Sequence[Square]) -> "Game":
        """Fire all the shots that are due, or refuse them all.

        They land in order, and the game ends as the last ship sinks, even with shots to spare.
        """
        self.require_turn(side)
        self.check_picks(squares)
        if len(squares) < self.shots_due:
            raise self._wrong_count(len(squares))
        return self._apply_shots(squares)

    def check_picks(self, squares: Sequence[Square]) -> None:
        """Raise a `Refusal` unless these squares can be all or part of the next salvo."""
        if self.winner is not None:
            raise GameOver(phrase("This game is over."))
        for index, at in enumerate(squares):
            check_target(self.rules, self.target_of(self.turn).tried, at)
            if at in squares[:index]:
                raise WrongSalvo(
                    phrase("{square} is in this salvo twice. Pick another square.", square=at)
                )
        if len(squares) > self.shots_due:
            raise self._wrong_count(len(squares))

    def _wrong_count(self, given: int) -> WrongSalvo:
        return WrongSalvo(
            plural_phrase(
                "This turn is {count} shot, not {given}. Choose one square.",
                "This turn is {count} shots, not {given}. Choose {count} squares.",
                self.shots_due,
                given=given,
            )
        )

    def play(self, squares: Iterable[Square]) -> "Game":
        """Fire each square in order, for whichever side's turn it is."""
        if not self.rules.salvo:
            return self._apply_shots(squares)
        game, left = self, list(squares)
        while left:
            due = game.shots_due
            salvo, left = left[:due], left[due:]
            game.check_picks(salvo or left)
            before, game = game, game._apply_shots(salvo)
            if len(salvo) < due and game.winner is None:
                raise before._wrong_count(len(salvo))
        return game

    def _apply_shots(self, squares: Iterable[Square]) -> "Game":
        """Apply shots and pass the turn. In Salvo, `squares` must be one whole salvo."""
        rules, moves, turn, winner = self.rules, list(self.moves), self.turn, self.winner
        tried = [set(chart.tried) for chart in self._targets]
        fresh: tuple[list[Shot], list[Shot]] = [], []
        for at in squares:
            if winner is not None and rules.salvo:
                break
            if winner is not None:
                raise GameOver(phrase("This game is over."))
            fleet = self.fleets[1 - turn]
            shot = answer(rules, fleet, tried[turn], at)
            tried[turn].add(at)
            fresh[turn].append(shot)
            moves.append(Move(turn, shot))
            earns_another = rules.extra_shot and shot.outcome is not Outcome.MISS
            if shot.sunk and all(tried[turn].issuperset(ship.squares) for ship in fleet):
                winner = turn
            elif not (self.is_hunt or rules.salvo or earns_another):
                turn = 1 - turn
        if rules.salvo and winner is None and not self.is_hunt:
            turn = 1 - turn
        after = Game(rules, self.fleets, turn, tuple(moves), winner)
        # A chart that has no new shot is carried over, with all that has been worked out from it.
        vars(after)["_targets"] = tuple(
            chart.after(*shots) if shots else chart
            for chart, shots in zip(self._targets, fresh, strict=True)
        )
        return after

    def target_of(self, side: int) -> Chart:
        """Return the chart that a side fires at, which is all it knows of the other's fleet."""
        return self._targets[side]

    @cached_property
    def _targets(self) -> tuple[Chart, ...]:
        # Cached, so that every caller shares these charts and their own cached properties.
        return tuple(
            Chart.of(
                self.rules,
                self.fleets[1 - side],
                tuple([shot for by, shot in self.moves if by == side]),
            )
            for side in (0, 1)
        )

    def spectator_view(self) -> View:
        """Return a view with all the shots, and neither fleet."""
        return self._view(showing=())

    def player_view(self, side: int) -> View:
        """Return a view with all the shots, and only this side's own fleet."""
        return self._view(showing=(side,))

    def final_view(self) -> View:
        """Return a view that shows both fleets, for a game that has ended."""
        return self._view(showing=(0, 1))

    def _view(self, showing: tuple[int, ...]) -> View:
        def chart(owner: int) -> Chart:
            known = self.target_of(1 - owner)
            return known.showing(self.fleets[owner]) if owner in showing else known

        return View(self.rules, (chart(0), chart(1)), self.moves, self.turn, self.is_hunt)
