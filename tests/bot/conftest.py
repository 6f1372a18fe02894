import asyncio
import shutil
from datetime import UTC, datetime

import pytest

from seabattle.hosting.installation import Installation
from seabattle.hosting.opening import migrate
from tests.bot.world import running_world


def migrated(installation):
    asyncio.run(migrate(installation.url, installation.data_dir, datetime.now(UTC)))


@pytest.fixture(scope="session")
def blank_file(tmp_path_factory):
    migrated(blank := Installation(tmp_path_factory.mktemp("blank")))
    return blank.file


@pytest.fixture(scope="session")
def blank_database(postgres, tmp_path_factory):
    migrated(Installation(tmp_path_factory.mktemp("blank"), url := postgres.new_database()))
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def installation(request, tmp_path):
    """A copy of one that has its tables, since making them takes longer than most tests."""
    if request.param == "sqlite":
        shutil.copy(request.getfixturevalue("blank_file"), tmp_path)
        yield Installation(tmp_path)
    else:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database(copy_of=request.getfixturevalue("blank_database"))
        yield Installation(tmp_path, url)
        postgres.drop_database(url)


@pytest.fixture
async def world(installation, errors):
    async with running_world(installation) as world:
        yield world
