import pytest

from bot.delivery.failures import Undelivered
from bot.delivery.requests import Requests
from bot.screens.screen import Screen
from seabattle.model import Place


async def test_requests_stop_well_before_discord_would_block_the_address(world, monkeypatch):
    monkeypatch.setattr("bot.delivery.requests.REFUSAL_BURST", 3)
    app = world.bot.app
    app.channels._requests = Requests(world.bot, world.context.uptime)
    world.env.inject_error("POST", "/channels/*", status=403, code=40333, times=None)
    before = len(world.env.http_requests)
    for number in range(6):
        with pytest.raises(Undelivered):
            await app.channels.send(Place(world.guild.id, number), Screen("ahoy"), "1")
    assert len(world.env.http_requests) == before + 3
