import asyncio
import re
import sys
from datetime import UTC, datetime, timedelta

import aiohttp

from bot.runtime.demo.server import Demo
from seabattle.times.days import number_of
from tests.support.bot.world import Player
from tests.support.pages import Tab


async def test_with_no_token_start_serves_the_demo_on_loopback_and_keeps_nothing(bot):
    before = set(bot.data_dir.iterdir())
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "start"),
        cwd=bot.data_dir,
        env=bot.environment() | {"DISCORD_TOKEN": ""},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"touch board"), 60)).decode()
        link = (await process.stdout.readline()).decode().split()[-1]
        async with (tab := Tab(link.partition("#")[0])).http:
            await tab.follow(link)
            await tab.place()
            assert len((await tab.fire("E5"))["gunners"]) == 2
        assert "not set, so running the demo" in said
        async with aiohttp.ClientSession() as web:
            page = await web.get(re.search(r"http://127\.0\.0\.1:\d+/", said)[0])
            assert "Viewing as" in await page.text()
    finally:
        process.terminate()
        code = await process.wait()
    assert set(bot.data_dir.iterdir()) == before
    assert code == 0 or sys.platform == "win32"


async def test_the_demo_opens_now_on_a_server_with_a_past(tmp_path, errors):
    demo, began = Demo(tmp_path), datetime.now(UTC)
    await demo.start()
    try:
        preview = await demo.set_up_server(None)
        assert began <= demo.env.now() <= datetime.now(UTC)
        assert len(preview.viewers) == 8
        post, welcome = preview.channel.history()
        assert f"daily #{number_of(demo.env.now().date())}" in post.content
        assert "Server streak" in post.content
        assert "simulated" in welcome.content
        you = Player(demo, preview.viewers[0], preview.channel)
        for options in (
            {"season": str(began.date() - timedelta(days=20))[:7]},
            {"board": "classic-ratings"},
        ):
            assert "Bosun" in (await you.slash("leaderboard", **options)).text
        assert "Review 1" in (await you.slash("games")).buttons
        assert "one of your own games" in (await you.slash("train")).text
    finally:
        await demo.stop()
