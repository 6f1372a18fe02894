import pytest

from seabattle.hosting.installation import Installation
from tests.blanks import postgres_with_tables
from tests.bot.world import running_world


def pytest_generate_tests(metafunc):
    """SQLite for every test, and PostgreSQL too for those that between them run every query."""
    marked = metafunc.definition.get_closest_marker
    if "installation" in metafunc.fixturenames:
        is_on_both = marked("postgres_too") or metafunc.config.getoption("postgres_always")
        kinds = ["sqlite", "postgres"] if is_on_both and not marked("sqlite_only") else ["sqlite"]
        metafunc.parametrize("installation", kinds, indirect=True)


@pytest.fixture
def installation(request, tmp_path):
    if request.param == "sqlite":
        yield Installation(tmp_path)
    else:
        postgres = request.getfixturevalue("postgres")
        yield Installation(tmp_path, url := postgres_with_tables(postgres))
        postgres.drop_database(url)


@pytest.fixture
async def world(installation, errors):
    async with running_world(installation) as world:
        yield world
