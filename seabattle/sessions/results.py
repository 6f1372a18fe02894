"""What a finished game adds to stats, ratings and daily scores, in its own transaction."""

from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.engine import Level
from seabattle.sessions import scores
from seabattle.sessions.ratings import Rating
from seabattle.storage import totals
from seabattle.storage.database import Connection
from seabattle.storage.match import Match, Mode, RatingChange
from seabattle.storage.tables import NO_SERVER
from seabattle.storage.totals import Duelist, Record

MIN_RATED_SHOTS = 8
"""Both sides' shots together. Grid's shortest possible win takes nine."""
MAX_RATED_WINS_A_DAY = 3
"""Over the same member, in one server, in 24 hours."""
RATING_PERIOD = timedelta(days=7)
"""Each duel is rated at once. This only sets how fast an idle rating grows uncertain."""

_NEWCOMER = Duelist(0, 0, *Rating(), rated_at=None)


async def settle(connection: Connection, match: Match) -> Match:
    """Count a game that has just ended. Returns it with any rating changes noted."""
    if match.winner is None or match.ended_at is None:
        return match
    if match.level:
        await _count_against_computer(connection, match, match.level)
    elif match.mode is Mode.DAILY:
        await scores.count(connection, match, match.place.guild_id, match.ended_at)
    elif match.mode is Mode.DUEL:
        return await _count_duel(connection, match, match.winner, match.ended_at)
    return match


def rating_of(duelist: Duelist, now: datetime) -> Rating:
    idle = max(now - (duelist.rated_at or now), timedelta())
    rating = Rating(duelist.rating, duelist.deviation, duelist.volatility)
    return rating.rested(idle / RATING_PERIOD)


def record_after(record: Record, match: Match) -> Record:
    """A win with hints counts as a win, but sets no record and leaves the streak as it was."""
    record = record._replace(played=record.played + 1)
    if match.winner != 0:
        return record._replace(streak=0)
    record = record._replace(won=record.won + 1)
    if match.hints:
        return record
    return record._replace(
        streak=record.streak + 1,
        best_streak=max(record.best_streak, record.streak + 1),
        best_seconds=_least(record.best_seconds, match.seconds),
        fewest_shots=_least(record.fewest_shots, match.shots_by(0)),
    )


def _least(record: int | None, result: int) -> int:
    return result if record is None else min(record, result)


async def _count_against_computer(connection: Connection, match: Match, level: Level) -> None:
    user_id, key = match.players[0], (match.rules.rule_set, level)
    for guild_id in {NO_SERVER, match.place.guild_id}:
        record = (await totals.records_of(connection, guild_id, user_id)).get(key, Record())
        await totals.save_record(connection, guild_id, user_id, key, record_after(record, match))


async def _count_duel(connection: Connection, match: Match, winner: int, now: datetime) -> Match:
    guild_id, rule_set = match.place.guild_id, match.rules.rule_set
    duelists = [
        (await totals.duelist_of(connection, guild_id, user_id)).get(rule_set, _NEWCOMER)
        for user_id in match.players
    ]
    ratings = [rating_of(duelist, now) for duelist in duelists]
    is_rated = match.rated and await _moves_ratings(connection, match, winner, now)
    for side, duelist in enumerate(duelists):
        won = int(side == winner)
        duelist = duelist._replace(played=duelist.played + 1, won=duelist.won + won)
        if is_rated:
            new = ratings[side].after([(ratings[1 - side], won)])
            change = RatingChange(new.rating, new.rating - duelist.rating, new.is_provisional)
            match = match.with_seat(side, replace(match.seats[side], rating=change))
            duelist = Duelist(duelist.played, duelist.won, *new, rated_at=now)
        await totals.save_duelist(connection, guild_id, match.players[side], rule_set, duelist)
    return match


async def _moves_ratings(connection: Connection, match: Match, winner: int, now: datetime) -> bool:
    if match.turn < MIN_RATED_SHOTS:
        return False
    wins = await totals.wins_over(
        connection,
        match.place.guild_id,
        match.players[winner],
        match.players[1 - winner],
        rated_since=now - timedelta(days=1),
    )
    return wins < MAX_RATED_WINS_A_DAY
