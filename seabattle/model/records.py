"""A member's running totals: against the computer, and in duels."""

from datetime import datetime, timedelta
from typing import NamedTuple

from seabattle.model.ratings import Rating

MIN_RATED_SHOTS = 8
"""The fewest shots, by both sides together, in a rated duel. Grid's shortest win takes nine."""
MAX_RATED_WINS_A_DAY = 3
"""How many wins over the same member are rated, in one server in 24 hours."""
OPPONENTS_TO_ESTABLISH = 3
"""A rating earned against fewer different members ranks below the rest."""
RATING_PERIOD = timedelta(days=7)
"""Glicko-2's period. It only sets how fast an idle rating grows uncertain.

Each duel is rated as soon as it ends.
"""


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: int | None = None
    fewest_shots: int | None = None


class Duelist(NamedTuple):
    played: int
    won: int
    rating: float
    deviation: float
    volatility: float
    rated_at: datetime | None


def rating_of(duelist: Duelist, now: datetime) -> Rating:
    """The rating as it stands now, less certain for the time since the last rated duel."""
    idle = max(now - (duelist.rated_at or now), timedelta())
    rating = Rating(duelist.rating, duelist.deviation, duelist.volatility)
    return rating.rested(idle / RATING_PERIOD)
