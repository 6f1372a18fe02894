"""Fixtures that several folders use, and import in their `conftest.py`."""

import pytest

from seabattle.hosting.installation import Installation
from tests.support.loopback import BotProcess, LoopbackDiscord


@pytest.fixture
def installation(request, tmp_path):
    """An installation with no tables yet, unlike the usual fixture."""
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return Installation(tmp_path, url)


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord
        assert discord.violations == []


@pytest.fixture
async def bot(discord, tmp_path):
    """A bot process that is not yet started."""
    async with BotProcess(discord, tmp_path) as bot:
        yield bot
        assert "Traceback" not in bot.log
        assert discord.token not in bot.log
