"""What finding an opponent costs, among few fleets and many: `python -m benchmarks.finding`."""

import re
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Engine, event, func, select, text

from benchmarks.rig import run_chosen
from seabattle.engine import CLASSIC, TEN, Rules
from seabattle.features.duel import challenges
from seabattle.features.private_duel import cross_server, finding
from seabattle.features.private_duel.tables import waiting_fleets
from seabattle.hosting.installation import Installation
from seabattle.members import preferences
from seabattle.model import Ending, Member, Phase, Place
from seabattle.play.session import Draft, enter, peek
from seabattle.play.tables import games
from tests.support.postgres import running_postgres

SIZES = 100, 100_000
ROUNDS, WARM_UP = 50, 10
HOME = 1
"""The server of whoever is looking."""
_FIRST_OWNER = 1_000_000


class Case(NamedTuple):
    """Every waiting fleet is Classic. Whoever is looking has agreed to other servers."""

    name: str
    are_at_home: bool
    have_agreed: bool
    wanted: Rules = CLASSIC

    @property
    def has_match(self):
        return self.wanted is CLASSIC and (self.are_at_home or self.have_agreed)


CASES = (
    Case("In one's own server", are_at_home=True, have_agreed=True),
    Case("Only in other servers", are_at_home=False, have_agreed=True),
    Case("No match: other rules", are_at_home=True, have_agreed=True, wanted=TEN),
    Case("No match: none has agreed", are_at_home=False, have_agreed=False),
)


class Pool:
    """A database in which the same number of fleets are waiting before each search."""

    def __init__(self, context, case, size):
        self.context, self.case, self.size = context, case, size
        self._members, self._made = count(1), 0

    async def fill(self):
        """Leave one fleet as a member does, and put copies in its place."""
        left = await self._look(member := await self._new_member(CLASSIC))
        async with self.context.database.write() as connection:
            for name in ("games", "waiting_fleets"):
                await connection.execute(
                    text(f"CREATE TABLE one_of_{name} AS SELECT * FROM {name}")
                )
        await self._withdraw(member, left)
        for made in range(0, self.size, 10_000):
            await self._add(min(10_000, self.size - made))
        async with self.context.database.write() as connection:
            if connection.dialect.name == "postgresql":  # As autovacuum would, within a minute.
                await connection.execute(text("ANALYZE"))

    async def search(self):
        """Seconds from Find an opponent, through Start battle, to playing or waiting."""
        member = await self._new_member(self.case.wanted)
        began = time.perf_counter()
        view = await self._look(member)
        seconds = time.perf_counter() - began
        assert view.phase is (Phase.BATTLE if self.case.has_match else Phase.OFFERED)
        await (self._add(1) if self.case.has_match else self._withdraw(member, view))
        return seconds

    async def count_waiting(self):
        async with self.context.database.read() as connection:
            return await connection.scalar(select(func.count()).select_from(waiting_fleets))

    async def _new_member(self, rules):
        member = Member(next(self._members), "player")
        await preferences.choose_usual_game(self.context, member.id, rules, rules.default_level)
        await cross_server.set_agreed(self.context, member.id, agrees=True)
        return member

    async def _look(self, member):
        own = await finding.begin(self.context, member, Place(HOME, 1))
        async with enter(self.context, own, member) as session:
            await session.confirm_fleet(Draft(0, session.view.seats[0].draft))
        found = session.view.rematch_id or own
        return (await peek(self.context, found, member)).view

    async def _withdraw(self, member, view):
        async with enter(self.context, view.id, member) as session:
            await challenges.call_off(self.context, session, Ending.WITHDRAWN)

    async def _add(self, fleets):
        """Each has its own owner. Other servers have ten each."""
        first, self._made = self._made, self._made + fleets
        changes = {
            "player_0": f"{_FIRST_OWNER} + n",
            "guild_id": str(HOME) if self.case.are_at_home else f"{HOME + 1} + n / 10",
            "deadline": "deadline + n",
            "wake_at": "wake_at + n",
        }
        names = [column.name for column in games.c if column.name != "id"]
        copy_games = (
            f"WITH RECURSIVE numbers(n) AS (SELECT {first} "
            f"UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {self._made}) "
            f"INSERT INTO games ({', '.join(names)}) "
            f"SELECT {', '.join(changes.get(name, name) for name in names)} "
            "FROM numbers CROSS JOIN one_of_games"
        )
        list_them = (
            "INSERT INTO waiting_fleets (game_id, user_id, guild_id, rules, meets_anyone, until) "
            f"SELECT id, player_0, games.guild_id, rules, {self.case.have_agreed}, deadline "
            f"FROM games CROSS JOIN one_of_waiting_fleets WHERE player_0 >= {_FIRST_OWNER + first}"
        )
        async with self.context.database.write() as connection:
            for statement in (copy_games, list_them):
                await connection.execute(text(statement))


@asynccontextmanager
async def _pool(case, size, server):
    with TemporaryDirectory(prefix="seabattle-bench-") as folder:
        installation = Installation(Path(folder), server and server.new_database())
        async with installation.open(lambda: datetime.now(UTC), Random(1)) as context:
            await (pool := Pool(context, case, size)).fill()
            yield pool


async def _compare(server=None):
    for case in CASES:
        async with AsyncExitStack() as stack:
            pools = [await stack.enter_async_context(_pool(case, one, server)) for one in SIZES]
            times = defaultdict(list)
            for number in range(WARM_UP + ROUNDS):
                for pool in pools[:: 1 if number % 2 else -1]:
                    times[pool.size].append(await pool.search())
            assert tuple([await pool.count_waiting() for pool in pools]) == SIZES
            few, many = (median(times[size][WARM_UP:]) * 1000 for size in SIZES)
            print(
                f"{'PostgreSQL' if server else 'SQLite'}. {case.name}: {few:.1f} ms with "
                f"{SIZES[0]} waiting, {many:.1f} ms with {SIZES[1]:,}: {many / few:.2f}×"
            )
            for line in await _plans(pools[-1]):
                print("   ", line)


async def _plans(pool):
    """How the database reads the waiting fleets in one more search."""
    with _statements() as run:
        await pool.search()
    lines = set()
    async with pool.context.database.read() as connection:
        explain = "EXPLAIN QUERY PLAN" if connection.dialect.name == "sqlite" else "EXPLAIN"
        for statement, values in run:
            if statement.startswith("SELECT") and "FROM waiting_fleets" in statement:
                plan = await connection.exec_driver_sql(f"{explain} {statement}", values)
                lines |= {re.sub(r"^\W+|\s+\(cost.*", "", row[-1]) for row in plan}
    return sorted(line for line in lines if re.search("SEARCH|SCAN|B-TREE|Scan|Sort$", line))


@contextmanager
def _statements():
    run = []

    def note(_connection, _cursor, statement, values, *_rest):
        run.append((statement, values))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield run
    finally:
        event.remove(Engine, "before_cursor_execute", note)


async def sqlite():
    await _compare()


async def postgres():
    with running_postgres() as server:
        await _compare(server)


if __name__ == "__main__":
    run_chosen(sqlite, postgres)
