"""How long players get, and when they are reminded."""

from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.storage.match import Match, Mode, Notice, Pace, Phase, Timer
from seabattle.storage.uptime import Outage

DAY = timedelta(hours=24)
LIVE = {
    Phase.OFFERED: timedelta(minutes=10),
    Phase.SETUP: timedelta(minutes=5),
    Phase.BATTLE: timedelta(minutes=2),
}
WARNING = {Pace.LIVE: timedelta(seconds=30), Pace.DAILY: timedelta(hours=4)}


def fresh(phase: Phase, pace: Pace | None, now: datetime) -> Timer:
    deadline = now + (LIVE[phase] if pace is Pace.LIVE else DAY)
    warning = WARNING[pace] if pace and phase is not Phase.OFFERED else timedelta()
    return Timer(since=now, deadline=deadline, wake_at=deadline - warning)


def restarted(match: Match, now: datetime) -> Match:
    """The match with a full allowance for its next step. A daily's deadline is fixed."""
    if match.mode is Mode.DAILY:
        return replace(match, timer=replace(match.timer, since=now))
    return replace(match, timer=fresh(match.phase, match.pace, now))


def warning_for(match: Match) -> timedelta | None:
    """How long before the deadline a reminder is owed, if one still is.

    One that could not be sent is still owed, so nobody forfeits while Discord is unreachable.
    """
    sent = match.timer.reminded and match.notice is not Notice.REMINDER
    if match.pace is None or match.phase is Phase.OFFERED or sent:
        return None
    return WARNING[match.pace]


def with_downtime_given_back(match: Match, outages: list[Outage]) -> Match:
    """The match with its deadline put off. Applying this twice changes nothing more."""
    timer = match.timer
    if not outages or match.is_over or match.mode is Mode.DAILY:
        return match
    for outage in outages:
        if timer.since < outage.until and outage.since < timer.deadline:
            lost = outage.until - max(outage.since, timer.since)
            timer = replace(timer, since=outage.until, deadline=timer.deadline + lost)
    return replace(match, timer=timer)
