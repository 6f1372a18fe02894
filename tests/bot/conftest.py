import pytest

from tests.bot.world import running_world


@pytest.fixture
async def world(installation, errors):
    async with running_world(installation) as world:
        yield world
