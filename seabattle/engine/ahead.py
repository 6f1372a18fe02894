"""Firing ahead: shots that are answered at once, and enter the game when their turn comes.

Outside Salvo, a shot's answer depends only on the other fleet, so nobody need wait for a turn. The
side to fire never has shots waiting, so one list is enough: it belongs to the other side.
"""

from dataclasses import replace

from seabattle.engine.charts import Chart, answer, check_target
from seabattle.engine.errors import OutOfTurn
from seabattle.engine.games import Game
from seabattle.engine.squares import Square
from seabattle.engine.views import Move, View
from seabattle.language import phrase

Waiting = tuple[Square, ...]


def fire(game: Game, waiting: Waiting, side: int, at: Square) -> tuple[Game, Waiting]:
    """Fire for either side. Returns the game as far as both sides' shots reach, and the rest."""
    if side != game.turn and game.winner is None:
        check_target(game.rules, require_afloat(game, waiting, side).tried, at)
        return game, (*waiting, at)
    game = game.fire(side, at)
    while waiting and game.turn != side and game.winner is None:
        game, waiting = game.fire(game.turn, waiting[0]), waiting[1:]
    return game, waiting


def require_afloat(game: Game, waiting: Waiting, side: int) -> Chart:
    """Return a side's `target`, or raise `OutOfTurn` if it has nothing left to fire at."""
    chart = target(game, waiting, side)
    if not chart.afloat:
        raise OutOfTurn(phrase("You have sunk the whole fleet. The rest is up to your opponent."))
    return chart


def target(game: Game, waiting: Waiting, side: int) -> Chart:
    """Return the chart that a side fires at, with any shots that it has fired ahead."""
    chart = game.target_of(side)
    if side == game.turn or not waiting:
        return chart
    shots, tried = list(chart.shots), set(chart.tried)
    for at in waiting:
        shots.append(answer(game.rules, game.fleets[1 - side], tried, at))
        tried.add(at)
    return Chart(game.rules, tuple(shots))


def player_view(game: Game, waiting: Waiting, side: int) -> View:
    """Return a side's view, in which it is always to fire until it has sunk the whole fleet."""
    view, chart = game.player_view(side), target(game, waiting, side)
    ahead = [Move(side, shot) for shot in chart.shots[len(game.target_of(side).shots) :]]
    return replace(
        view,
        charts=(view.charts[0], chart) if side == 0 else (chart, view.charts[1]),
        moves=(*view.moves, *ahead),
        turn=side if chart.afloat else game.turn,
        shots_ahead=len(ahead),
    )
