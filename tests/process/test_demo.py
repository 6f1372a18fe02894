import asyncio
import re
import sys
from datetime import UTC, datetime

import aiohttp

from bot.runtime.demo import Demo
from seabattle.model.days import number_of


async def test_with_no_token_start_serves_the_demo_on_loopback_and_keeps_nothing(bot):
    before = set(bot.data_dir.iterdir())
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "start"),
        cwd=bot.data_dir,
        env=bot.environment() | {"DISCORD_TOKEN": ""},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl+C"), 60)).decode()
        assert "not set, so running the demo" in said
        async with aiohttp.ClientSession() as web:
            page = await web.get(re.search(r"http://127\.0\.0\.1:\d+/", said)[0])
            assert "Viewing as" in await page.text()
    finally:
        process.terminate()
        code = await process.wait()
    assert set(bot.data_dir.iterdir()) == before and (code == 0 or sys.platform == "win32")


async def test_the_demo_starts_at_the_real_time_with_todays_daily_posted(tmp_path, errors):
    demo, began = Demo(tmp_path), datetime.now(UTC)
    await demo.start()
    try:
        preview = await demo.furnish(None)
        assert began <= demo.env.now() <= datetime.now(UTC) and len(preview.viewers) == 2
        assert f"daily #{number_of(demo.env.now().date())}" in preview.channel.last_message.content
    finally:
        await demo.stop()
