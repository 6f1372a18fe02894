"""Runs of days on which the daily was finished."""

from collections.abc import Collection
from datetime import date

from seabattle.times.days import ONE_DAY


def streak(days: Collection[date], today: date) -> int:
    """The length of the latest run of consecutive dates, or 0 if it ended before yesterday."""
    # Tomorrow counts, as it has begun in some zone. Any later date came from a wrong clock.
    day = max((one for one in days if one <= today + ONE_DAY), default=date.min)
    if day < today - ONE_DAY:
        return 0
    run = 0
    while day - run * ONE_DAY in days:
        run += 1
    return run


def best_streak(days: Collection[date]) -> int:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    return max(runs.values(), default=0)
