"""How long players get, and when they are reminded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from seabattle.model.stages import Phase
from seabattle.model.terms import Pace

DAY = timedelta(hours=24)
LIVE = {
    Phase.OFFERED: timedelta(minutes=10),
    Phase.SETUP: timedelta(minutes=5),
    Phase.BATTLE: timedelta(minutes=2),
}
WARNING = {Pace.LIVE: timedelta(seconds=30), Pace.DAILY: timedelta(hours=4)}


class Outage(NamedTuple):
    since: datetime
    until: datetime


@dataclass(frozen=True)
class Timer:
    since: datetime
    """When the timer started, or when the last outage that it was extended for ended."""
    deadline: datetime
    wake_at: datetime | None
    """When the game next needs attention: its reminder, or its deadline."""
    reminded: bool = False

    def extended_for(self, outages: Iterable[Outage]) -> "Timer":
        """A copy whose deadline is put off by the time lost to outages. Safe to repeat."""
        timer = self
        for outage in outages:
            if timer.since < outage.until and outage.since < timer.deadline:
                lost = outage.until - max(outage.since, timer.since)
                timer = replace(timer, since=outage.until, deadline=timer.deadline + lost)
        return timer

    def resumed_after(self, outages: Sequence[Outage]) -> "Timer":
        """Like `extended_for`, but leaving at least 30 seconds after the last outage.

        A player may have been tapping in vain just before it, and a crash leaves no record of that.
        """
        timer = self.extended_for(outages)
        back_at = max((outage.until for outage in outages), default=self.since)
        earliest = back_at + WARNING[Pace.LIVE]
        if back_at > self.since and timer.deadline < earliest:
            return replace(timer, since=back_at, deadline=earliest)
        return timer


def allowance(phase: Phase, pace: Pace | None) -> timedelta:
    """The time for one step: answering a challenge, placing a fleet or taking a turn."""
    return LIVE[phase] if pace is Pace.LIVE else DAY


def fresh(phase: Phase, pace: Pace | None, now: datetime) -> Timer:
    deadline = now + allowance(phase, pace)
    warning = WARNING[pace] if pace and phase is not Phase.OFFERED else timedelta()
    return Timer(since=now, deadline=deadline, wake_at=deadline - warning)
