import logging
import os

import pytest
from hypothesis import settings

from seabattle.ai import simulation
from seabattle.ai.simulation import use_one_blas_thread
from seabattle.features.daily import puzzles
from seabattle.hosting.installation import Installation
from seabattle.runtime import lull
from tests.compiled_queries import share_compiled_queries
from tests.postgres import PROGRAMS, running_postgres
from tests.shared_results import SharedResults
from tests.sqlite_trips import spare_trips_to_sqlite

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
use_one_blas_thread()
share_compiled_queries()
spare_trips_to_sqlite()


def pytest_addoption(parser):
    parser.addoption(
        "--postgres-always", action="store_true", help="run every test of the bot on PostgreSQL too"
    )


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
