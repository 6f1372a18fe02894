import pytest

from tests.loopback import BotProcess, LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord
        assert discord.violations == []


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started."""
    async with BotProcess(discord, tmp_path) as bot:
        yield bot
        assert "Traceback" not in bot.log and discord.token not in bot.log
