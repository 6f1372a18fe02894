"""Large databases, made quickly from a few real games."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple

from seabattle.engine import CLASSIC, Level
from seabattle.hosting.installation import Installation
from seabattle.model import Member, Place
from seabattle.play import battles, setup
from tests.support.starting import play_computer

REGULARS = 2
"""Each server's first members, who have long histories and play every daily."""
_TEMPLATES = 20
_FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"


class Size(NamedTuple):
    servers: int = 1
    members: int = 10
    """In each server. All have a rating and records, and a fifth play each day's daily."""
    games: int = 0
    """Finished, and spread over all members. A fifth are rated duels."""
    history: int = 0
    """Further finished games of each regular."""
    days: int = 0
    unfinished: int = 0


def server_id(number):
    return (1_000_000 + number) << 22


def member_id(server, number):
    return (2_000_000 + 1_000_000 * server + number) << 22


async def seed(folder, size):
    installation = await _with_templates(folder)
    today = datetime.now(UTC).date()
    with closing(sqlite3.connect(installation.file)) as database, database:
        database.create_function("server_id", 1, server_id)
        database.create_function("member_id", 2, member_id)
        database.execute(
            f"{_numbers(size.servers * size.members)} INSERT INTO members SELECT "
            f"server_id(n % {size.servers}), {_member(size, size.members)}, 'player' FROM numbers"
        )
        _copy_games(database, size.games, _finished(size, size.members))
        _copy_games(database, size.history * size.servers * REGULARS, _finished(size, REGULARS))
        _copy_games(database, size.unfinished, _anywhere(size, size.members) | _UNFINISHED)
        for table in ("games", "records"):
            database.execute(f"DELETE FROM {table} WHERE guild_id = 0")
        for back in range(size.days):
            day = {"day": str(today - timedelta(days=back)), "back": back, "fleet": _FLEET}
            for statement in _A_DAY:
                database.execute(statement, day)
        for statement in _TOTALS:
            database.execute(statement)


async def _with_templates(folder):
    """Make an installation with a few finished games, which belong to no server."""
    installation, rng = Installation(folder), Random(1)
    now = datetime.now(UTC) - timedelta(hours=1)
    async with installation.open(lambda: now, rng) as context:
        for number in range(1, _TEMPLATES + 1):
            member = Member(number, "player")
            match = await play_computer(context, member, Place(0, 1), CLASSIC, Level.NORMAL)
            match = await setup.confirm(context, match, 0)
            while not match.is_over:
                chart = match.game.target_of(0)
                match = await battles.fire_salvo(
                    context, match, 0, [rng.choice(chart.leads or chart.open_water)]
                )
    return installation


def _numbers(count):
    return (
        f"WITH RECURSIVE numbers(n) AS (SELECT 0 WHERE {count} > 0 "
        f"UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count})"
    )


def _member(size, among, shift="0"):
    """The nth row's member, taking the servers in turn, and then the first few in each."""
    number = f"(n / {size.servers} % {among} + {shift}) % {size.members}"
    return f"member_id(n % {size.servers}, {number})"


def _anywhere(size, among):
    return {
        "id": "NULL",
        "guild_id": f"server_id(n % {size.servers})",
        "channel_id": "n + 1",
        "player_0": _member(size, among),
        "redraw_at": "NULL",
    }


def _finished(size, among):
    def in_duels(value, otherwise="NULL"):
        return f"iif(n / {size.servers * among} % 5 = 0, {value}, {otherwise})"

    rated = {"rating": "1400 + n % 199", "change": "n % 21 - 10", "provisional": 0}
    return _anywhere(size, among) | {
        "ended_at": "ended_at - n * 10000",
        "mode": in_duels("'duel'", "mode"),
        "level": in_duels("NULL", "level"),
        "player_1": in_duels(_member(size, among, f"1 + n % {size.members - 1}")),
        "name_1": in_duels("'player'", "name_1"),
        "judged": "true",
        "accuracy_0": "60 + n % 37",
        "accuracy_1": in_duels("60 + n % 31"),
        **{f"{name}_{side}": in_duels(one) for side in (0, 1) for name, one in rated.items()},
    }


def _copy_games(database, count, changes):
    columns = [row[1] for row in database.execute("PRAGMA table_info(games)")]
    database.execute(
        f"{_numbers(count)} INSERT INTO games "
        f"SELECT {', '.join(changes.get(name, name) for name in columns)} "
        f"FROM numbers CROSS JOIN games ON games.id = n % {_TEMPLATES - 1} + 1"
    )


_UNFINISHED = {
    "phase": "'battle'",
    "shots": "'A1 B2 C3 D4 E5 F6'",
    "wake_at": "deadline + n * 10",
    **dict.fromkeys(("ended_at", "winner", "ending"), "NULL"),
}
_NUMBER = "((user_id >> 22) % 1000000)"
_IS_REGULAR = f"{_NUMBER} < {REGULARS}"
# The regulars have yet to play today.
_A_DAY = (
    "INSERT INTO puzzles (day, fleet, par) VALUES (:day, :fleet, 38)",
    "INSERT INTO scores (guild_id, day, user_id, shots, seconds) "
    f"SELECT guild_id, :day, user_id, 30 + ({_NUMBER} * 7 + :back * 13) % 29, 200 FROM members "
    f"WHERE iif({_IS_REGULAR}, :back > 0, {_NUMBER} % 5 = :back % 5)",
    "INSERT INTO scores (guild_id, day, user_id, shots, seconds) SELECT 0, day, user_id, shots, "
    "seconds FROM members JOIN scores USING (guild_id, user_id) WHERE day = :day",
)
_TOTALS = (
    "INSERT INTO servers (guild_id) SELECT DISTINCT guild_id FROM members",
    f"INSERT INTO players (user_id, listed) SELECT user_id, {_NUMBER} % 101 < 100 FROM members",
    "INSERT INTO careers SELECT user_id, 500, '{}' FROM members",
    "INSERT INTO duelists (guild_id, user_id, rule_set, played, won, rating, deviation, "
    "volatility, rated_at, established) SELECT guild_id, user_id, 'classic', 20, 10, "
    f"1000 + {_NUMBER} * 7919 % 100000 / 100.0, 80, 0.06, 1, {_NUMBER} % 7 < 6 FROM members",
    *(
        "INSERT INTO records (guild_id, user_id, rule_set, level, played, won, streak, "
        f"best_streak, best_seconds, fewest_shots, strength) SELECT {scope}, user_id, 'classic', "
        f"iif({_NUMBER} % 2, 'expert', 'hard'), 9, 5, 0, 1, 300, 30 + {_NUMBER} % 23, "
        f"3 + {_NUMBER} % 2 FROM members"
        for scope in ("guild_id", "0")
    ),
    "INSERT INTO streaks (user_id, streak, best_streak, streak_day) "
    f"SELECT user_id, 1 + {_NUMBER} % 31, 31, max(day) FROM scores GROUP BY user_id",
    *(
        "INSERT INTO season_points (guild_id, span, first_day, user_id, points, days, shots) "
        f"SELECT guild_id, '{span}', date(day, {start}) AS first_day, user_id, sum(68 - shots), "
        "count(*), sum(shots) FROM scores WHERE guild_id > 0 "
        "GROUP BY guild_id, first_day, user_id"
        for span, start in (("week", "'-6 days', 'weekday 1'"), ("month", "'start of month'"))
    ),
)
