from dataclasses import replace
from datetime import datetime

from seabattle.model import Notice, Outage
from seabattle.model.match import Match
from seabattle.modes import find_mode
from seabattle.storage.database import Connection


def is_placing(match: Match, side: int) -> bool:
    return match.is_placing(side)


def turn_notice(match: Match) -> Notice | None:
    return find_mode(match.mode).notice_for(match, Notice.TURN)


def restarted(match: Match, now: datetime) -> Match:
    return replace(match, timer=find_mode(match.mode).timer(match, now))


def with_downtime_given_back(match: Match, outages: list[Outage]) -> Match:
    if match.is_over or find_mode(match.mode).has_fixed_deadline:
        return match
    return replace(match, timer=match.timer.extended_for(outages))


async def settle(connection: Connection, match: Match) -> Match:
    if match.winner is None or match.ended_at is None:
        return match
    return await find_mode(match.mode).record_result(connection, match)
