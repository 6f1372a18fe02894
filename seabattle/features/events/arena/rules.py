"""An arena's rules: what a game earns, who meets whom, and the standings."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from seabattle.model import Member

FEWEST_MINUTES, USUAL_MINUTES, MOST_MINUTES = 15, 30, 120
MOST_PLAYERS = 200
POINTS, POINTS_ON_A_STREAK = 2, 4
WINS_FOR_A_STREAK = 2


class ArenaPlayer(NamedTuple):
    member: Member
    points: int
    streak: int
    """Wins since their last loss."""
    played: int
    won: int
    has_beaten_someone: bool
    """Whether they have won a game in which a shot was fired. A title needs that."""
    is_paused: bool
    takes_place: bool
    """Whether they are in the standings."""
    game_id: int | None
    """The game that they are playing, if any."""
    last_opponent: int | None
    free_since: datetime
    """When they joined, or their last game ended."""

    @property
    def next_win(self) -> int:
        """The points that their next win would earn."""
        return POINTS_ON_A_STREAK if self.streak >= WINS_FOR_A_STREAK else POINTS


Pair = tuple[ArenaPlayer, ArenaPlayer]


def pair_up(free: Iterable[ArenaPlayer]) -> list[Pair]:
    """Pair each player with the nearest score, starting with whoever has waited longest.

    Nobody meets their last opponent again while anyone else is free.
    """
    waiting, pairs = sorted(free, key=lambda one: one.free_since), list[Pair]()
    while len(waiting) > 1:
        one = waiting.pop(0)
        other = min(waiting, key=lambda other: _cost((one, other)))
        waiting.remove(other)
        pairs.append((one, other))
    for index, pair in enumerate(pairs):
        if have_just_met(pair):
            _swap_partners(pairs, index)
    return pairs


def standings(players: Iterable[ArenaPlayer]) -> list[tuple[int, ArenaPlayer]]:
    """The players who take a place, best first, each with a place. Equal points share one."""
    shown = sorted((one for one in players if one.takes_place), key=lambda one: -one.points)
    points = [one.points for one in shown]
    places = {score: place for place, score in reversed(list(enumerate(points, 1)))}
    return [(places[one.points], one) for one in shown]


def champions(players: Iterable[ArenaPlayer]) -> list[ArenaPlayer]:
    return [one for place, one in standings(players) if place == 1 and one.has_beaten_someone]


def have_just_met(pair: Pair) -> bool:
    one, other = pair
    return one.last_opponent == other.member.id or other.last_opponent == one.member.id


def _cost(*pairs: Pair) -> tuple[int, int]:
    """How bad some pairings are: first by their rematches, then by their gaps in points."""
    gaps = sum(abs(one.points - other.points) for one, other in pairs)
    return sum(map(have_just_met, pairs)), gaps


def _swap_partners(pairs: list[Pair], index: int) -> None:
    """Undo a rematch by trading partners with whichever other pair suits best."""
    one, other = pairs[index]
    trades = [
        (at, (one, third), (other, fourth))
        for at, pair in enumerate(pairs)
        if at != index
        for third, fourth in (pair, pair[::-1])
    ]
    if trades:
        at, first, second = min(trades, key=lambda trade: _cost(*trade[1:]))
        if _cost(first, second)[0] < _cost(pairs[index], pairs[at])[0]:
            pairs[index], pairs[at] = first, second
