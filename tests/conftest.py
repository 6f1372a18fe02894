import logging
import os
from hashlib import sha256
from random import Random

import pytest
from hypothesis import settings

from renderers.cards import daily
from renderers.drawing.canvas import Canvas
from seabattle.ai import simulation
from seabattle.ai.simulation import use_one_blas_thread
from seabattle.db import sqlite_driver
from seabattle.features.daily import puzzles
from seabattle.runtime import idle
from tests.support.bot.world import running_world
from tests.support.databases import installation_with_tables
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.speed.compiled_queries import share_compiled_queries
from tests.support.speed.quick_simcord import quicken_simcord
from tests.support.speed.shared_results import SharedResults
from tests.support.stopped_clock import stopped_core

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
use_one_blas_thread()
quicken_simcord()
share_compiled_queries()


def pytest_addoption(parser):
    parser.addoption(
        "--postgres-always", action="store_true", help="run every test of the bot on PostgreSQL too"
    )


def pytest_generate_tests(metafunc):
    """Run on both databases. To save time, tests of the whole bot do so only if marked."""
    if "installation" not in metafunc.fixturenames:
        return
    marked = metafunc.definition.get_closest_marker
    runs_the_bot = "world" in metafunc.fixturenames or hasattr(metafunc.module, "running_world")
    is_on_both = not marked("sqlite_only") and (
        not runs_the_bot or marked("postgres_too") or metafunc.config.getoption("postgres_always")
    )
    kinds = ["sqlite", "postgres"] if is_on_both else ["sqlite"]
    metafunc.parametrize("installation", kinds, indirect=True)


def pytest_terminal_summary(terminalreporter):
    if not os.environ.get(PROGRAMS):
        terminalreporter.write_line(f"PostgreSQL tests were skipped: {PROGRAMS} is not set.")


@pytest.fixture(scope="session")
def share(tmp_path_factory):
    return SharedResults(tmp_path_factory).share


@pytest.fixture(scope="session", autouse=True)
def shared_par(share):
    """Tests share a seed and a date, and par is slow to work out."""
    puzzles.mean_shots = share(simulation.mean_shots)


@pytest.fixture(scope="session")
def postgres():
    if not os.environ.get(PROGRAMS):
        pytest.skip("needs PostgreSQL")
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    yield (url := postgres.new_database())
    postgres.drop_database(url)


@pytest.fixture
def installation(request, tmp_path):
    with installation_with_tables(request, tmp_path) as installation:
        yield installation


@pytest.fixture(autouse=True)
def shared_pictures(monkeypatch, share):
    """Tests post the same few days' banners, and draw many of the same boards.

    Every board is still drawn, and only the encoding of the very same pixels is spared.
    """
    monkeypatch.setattr(daily, "_squadron", share(daily._squadron, key=Random.getstate))
    monkeypatch.setattr(Canvas, "png", share(Canvas.png, key=_pixels_of))


def _pixels_of(canvas):
    return canvas.pixels.shape, sha256(canvas.pixels.tobytes()).digest()


@pytest.fixture
async def world(installation, errors):
    async with running_world(installation) as world:
        yield world


@pytest.fixture
async def context(tmp_path, errors):
    """The core alone, on a clock that the test sets."""
    async with stopped_core(tmp_path) as context:
        yield context


@pytest.fixture(autouse=True)
def never_idle(monkeypatch):
    """Keep the bot from falling idle, or every test that moves the clock would pay for reviews."""
    monkeypatch.setattr(idle, "IDLE_AFTER_SECONDS", float("inf"))


@pytest.fixture(autouse=True)
def queries_in_order(monkeypatch):
    """Or a busy machine would send some to a thread, and change which of two racers wins."""
    monkeypatch.setattr(sqlite_driver, "LONGEST_ON_THE_LOOP", float("inf"))


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))

    def take(self):
        """The errors so far, which the test thereby expects."""
        taken, self.lines = "\n".join(self.lines), []
        return taken


@pytest.fixture
def errors():
    """Fails the test on any error logged and not taken: the bot catches its own exceptions."""
    logging.getLogger().addHandler(log := ErrorLog())
    yield log
    logging.getLogger().removeHandler(log)
    assert not log.lines, log.take()
