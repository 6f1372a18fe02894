"""Real Chromium against the real process. These tests are skipped where no Chromium is found."""

import pytest
from playwright.async_api import async_playwright

from scripts.browser import OFFLINE, find_chromium
from tests.support.fixtures import bot, discord  # noqa: F401
from tests.support.loopback.process import serving_the_page
from tests.support.process.browser import PHONE, Screen


@pytest.fixture
async def site(bot):  # noqa: F811
    """The bot, set up to serve the page but not yet started."""
    bot.env |= serving_the_page()
    bot.discord.deadline = 30  # A browser can slow the machine. `tests/process` keeps Discord's 3.
    bot.url = bot.env["SEABATTLE_WEB_URL"]
    return bot


@pytest.fixture
async def device():
    """Makes a phone, or with other options any browser window, that has no cookies yet."""
    if (chromium := find_chromium()) is None:
        pytest.skip("needs Chromium")
    screens = []
    async with async_playwright() as playwright:
        flags = [*OFFLINE, "--disable-gpu"]  # Emulating one is slower than drawing without.
        browser = await playwright.chromium.launch(executable_path=chromium, args=flags)

        async def device(like=PHONE, **options):
            window = await browser.new_context(**like, **options)
            window.set_default_timeout(40_000)
            screens.append(Screen(await window.new_page()))
            return screens[-1]

        yield device
        await browser.close()
    assert [fault for screen in screens for fault in screen.faults] == []
