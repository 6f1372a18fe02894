import gc
import logging
import os
from functools import cache

import pytest
from hypothesis import settings

from seabattle.ai.simulation import use_one_blas_thread
from seabattle.hosting.installation import Installation
from seabattle.sessions import puzzles
from seabattle.workers import lull
from tests.compiled_queries import share_compiled_queries
from tests.postgres import PROGRAMS, running_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
use_one_blas_thread()
share_compiled_queries()
puzzles._make = cache(puzzles._make)  # Tests share a seed and a date, and par is slow to work out.


def pytest_addoption(parser):
    parser.addoption(
        "--postgres-always", action="store_true", help="run every test of the bot on PostgreSQL too"
    )


def pytest_collection_finish():
    """As the bot does once it has started. Collecting garbage is otherwise a tenth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_terminal_summary(terminalreporter):
    if not os.environ.get(PROGRAMS):
        terminalreporter.write_line(f"PostgreSQL tests were skipped: {PROGRAMS} is not set.")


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


@pytest.fixture(params=["sqlite", "postgres"])
def installation(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return Installation(tmp_path, url)


@pytest.fixture(autouse=True)
def never_idle(monkeypatch):
    """Or every test that moves the clock would pay for a review of its games."""
    monkeypatch.setattr(lull, "LONG_SECONDS", float("inf"))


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
