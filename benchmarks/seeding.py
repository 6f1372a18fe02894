"""Large databases, made quickly from a few real games."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib import import_module
from random import Random

from sqlalchemy import NullPool, create_engine

from seabattle.engine import CLASSIC, Level
from seabattle.hosting.installation import Installation
from seabattle.model import Member, Place
from seabattle.play import battles, setup
from tests.support.starting import play_computer

SERVERS, MEMBERS_EACH = 100, 100
"""The same members at every size, so that a bigger database means longer histories."""

_TEMPLATES = 20


def server_id(number):
    return (1_000_000 + number) << 22


def member_id(server, number):
    return (2_000_000 + server * MEMBERS_EACH + number) << 22


async def seed(folder, finished=0, unfinished=0, player=None):
    """A fifth of the finished games are rated duels. Totals are counted from the games.

    With `player`, that one member has played them all.
    """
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
    with closing(sqlite3.connect(installation.file)) as database, database:
        _multiply(database, finished, _FINISHED | ({"player_0": str(player)} if player else {}))
        _multiply(database, unfinished, _UNFINISHED)
        for table in ("games", "records"):
            database.execute(f"DELETE FROM {table} WHERE guild_id = 0")
        for statement in _TOTALS:
            database.execute(statement)


async def seed_big_server(folder, players, days=365):
    """One server, whose members all have a rating and records. A tenth play each day's daily.

    One in a hundred has opted out of leaderboards.
    """
    await seed(folder)
    guild, today, file = server_id(0), datetime.now(UTC).date(), Installation(folder).file
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(f"INSERT INTO servers (guild_id) VALUES ({guild})")
        database.execute(
            f"{numbers} INSERT INTO members SELECT {guild}, n + 1, 'player' FROM numbers", [players]
        )
        database.execute(
            "INSERT INTO duelists (guild_id, user_id, rule_set, played, won, rating, deviation, "
            "volatility, rated_at, established) SELECT guild_id, user_id, 'classic', 20, 10, "
            "1000 + user_id * 7919 % 100000 / 100.0, 80, 0.06, 1, user_id % 7 > 0 FROM members"
        )
        database.execute(
            f"INSERT INTO records ({_RECORD}) SELECT guild_id, user_id, 'classic', "
            "iif(user_id % 2, 'expert', 'hard'), 9, 5, 0, 1, 300, 30 + user_id % 23, "
            "3 + user_id % 2 FROM members"
        )
        database.execute(
            "INSERT INTO players (user_id, listed) SELECT user_id, user_id % 101 > 0 FROM members"
        )
        database.execute(
            "INSERT INTO streaks (user_id, streak, best_streak, streak_day) SELECT "
            "user_id, 1 + user_id % 31, 31, date(?, -(user_id % 10) || ' days') "
            "FROM members",
            [str(today)],
        )
        for back in reversed(range(days)):
            day = str(today - timedelta(days=back))
            database.execute(
                "INSERT INTO puzzles (day, fleet, par) VALUES (?, ?, 38)", [day, _FLEET]
            )
            database.execute(
                "INSERT INTO scores (guild_id, day, user_id, shots, seconds) SELECT guild_id, ?, "
                "user_id, 30 + abs(random()) % 30, 200 FROM members WHERE user_id % 10 = ?",
                [day, back % 10],
            )
    upgrade = import_module("seabattle.db.migrations.versions.0002_community")
    with create_engine(f"sqlite:///{file}", poolclass=NullPool).begin() as connection:
        upgrade.count_points(connection)


_FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"
_RECORD = (
    "guild_id, user_id, rule_set, level, played, won, streak, best_streak, best_seconds, "
    "fewest_shots, strength"
)
_SERVER = f"(n % {SERVERS})"
_DUEL = f"n / {SERVERS * MEMBERS_EACH} % 5 = 0"


def _member(shift):
    return (
        f"(2000000 + {_SERVER} * {MEMBERS_EACH} + (n / {SERVERS} + {shift}) % {MEMBERS_EACH}) << 22"
    )


_ANY = {
    "id": "NULL",
    "guild_id": f"(1000000 + {_SERVER}) << 22",
    "channel_id": "n + 1",
    "player_0": _member(0),
    "redraw_at": "NULL",
}
_FINISHED = _ANY | {
    "ended_at": "ended_at - n * 10000",
    "mode": f"iif({_DUEL}, 'duel', mode)",
    "level": f"iif({_DUEL}, NULL, level)",
    "player_1": f"iif({_DUEL}, {_member(1)}, NULL)",
    **{
        f"{name}_{side}": f"iif({_DUEL}, {value}, NULL)"
        for side in (0, 1)
        for name, value in (
            ("rating", "1400 + n % 199"),
            ("change", "n % 21 - 10"),
            ("provisional", 0),
        )
    },
}
_UNFINISHED = _ANY | {
    "phase": "'battle'",
    "shots": "'A1 B2 C3 D4 E5 F6'",
    "wake_at": "deadline + n * 10",
    **dict.fromkeys(("ended_at", "winner", "ending"), "NULL"),
}
_SOLO = "FROM games WHERE mode = 'computer' AND winner IS NOT NULL GROUP BY player_0"
_TOTALS = (
    "INSERT INTO servers (guild_id) SELECT DISTINCT guild_id FROM games",
    "INSERT INTO members SELECT DISTINCT guild_id, player_0, 'player' FROM games",
    *(
        f"INSERT INTO records ({_RECORD}) SELECT {scope}, player_0, rule_set, level, count(*), "
        f"sum(winner = 0), 0, 1, 300, 30 + player_0 % 23, 2 {_SOLO}"
        for scope in ("guild_id", "0")
    ),
    "INSERT INTO duelists SELECT guild_id, player_0, rule_set, 2 * count(*), count(*), "
    "avg(rating_0), 80, 0.06, max(ended_at), 2 * count(*), count(*), true "
    "FROM games WHERE mode = 'duel' GROUP BY player_0",
)


def _multiply(database, count, changes):
    columns = [row[1] for row in database.execute("PRAGMA table_info(games)")]
    database.execute(
        f"WITH RECURSIVE numbers(n) AS (SELECT 0 WHERE {count} > 0 "
        f"UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}) "
        f"INSERT INTO games SELECT {', '.join(changes.get(name, name) for name in columns)} "
        f"FROM numbers CROSS JOIN games ON games.id = n % {_TEMPLATES - 1} + 1"
    )
