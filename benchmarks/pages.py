"""The touch board, measured against the real process: `python -m benchmarks.pages`."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

from playwright.async_api import async_playwright

from benchmarks.rig import PageSeat, p99, rig, run_chosen
from benchmarks.speed import load
from scripts.browser import OFFLINE, find_chromium
from tests.support.loopback.process import serving_the_page
from tests.support.process.browser import PHONE, Screen, new_game

# Notes the time from a finger's lifting to the frame that shows what its square holds.
_STOPWATCH = """() => {
  window.times = [];
  let lifted, cell;
  addEventListener("pointerup", (event) => {
    [lifted, cell] = [event.timeStamp, event.target.closest("[role=gridcell]")];
  }, true);
  new MutationObserver(() => {
    if (!cell || cell.ariaLabel.includes("untried")) return;
    cell = null;
    requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - lifted)));
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-label"] });
}"""


async def capacity():
    """More and more games on the page, until the slowest answers take too long."""
    games = 1600
    while await load(games, seconds=40, env=serving_the_page(), kind=PageSeat) < 300:
        games += 300


async def tap(games=4):
    """From a tap to its answer on the screen, in Chromium slowed four times."""
    async with rig(env=serving_the_page()) as bench, async_playwright() as playwright:
        await bench.start()
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        channel, rng, times = bench.discord.add_guild().add_channel(), Random(1), []
        for _ in range(games):
            screen = Screen(page := await (await browser.new_context(**PHONE)).new_page())
            user = bench.discord.add_user()
            await page.goto((await new_game(user, channel, level="expert", private=True))[1])
            await screen.button("Start battle").tap()
            await screen.cell("A1").wait_for()
            tools = await page.context.new_cdp_session(page)
            await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            await page.evaluate(_STOPWATCH)
            for _ in range(25):
                cells = screen.grid().locator('[aria-label$="untried"]')
                box = await cells.nth(rng.randrange(await cells.count())).bounding_box()
                await asyncio.sleep(1)
                # By its place, so that Playwright runs none of its checks in the slowed page.
                await page.touchscreen.tap(
                    box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                )
                await asyncio.sleep(0.6)
            times += await page.evaluate("times")
            await page.close()
        p95 = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{len(times)} taps: median {median(times):.0f} ms, p95 {p95:.0f} ms")


class _YetToOpen(PageSeat):
    begin = PageSeat.ask_for_link


async def memory(pages=2000, rounds=10):
    """What open pages cost beyond their games, and whether reconnecting leaves anything behind."""
    async with rig(env=serving_the_page()) as bench:
        await bench.start()
        seats = await bench.seat(pages, kind=_YetToOpen)
        before = bench.resident_mb
        for first in range(0, pages, 50):
            await asyncio.gather(*(one.open() for one in seats[first : first + 50]))
        sizes = []
        for _ in range(rounds + 1):
            sizes.append(f"{bench.resident_mb - before:.0f}")
            for first in range(0, pages, 50):
                await asyncio.gather(*(one.reconnect() for one in seats[first : first + 50]))
        print(f"{pages:,} pages, MB more than their games alone: {sizes[0]}")
        print(f"  after each {pages:,} reconnections: {', '.join(sizes[1:])}")


async def beside(pages=500, every=5, seconds=40):
    """Ten members on buttons, while many pages each fire every few seconds."""
    async with rig(env=serving_the_page()) as bench:
        await bench.start()
        others, members = await bench.seat(pages, kind=PageSeat), await bench.seat(10)
        await asyncio.sleep(10)
        until, taps = time.monotonic() + seconds, []

        async def play(seat, gap, noted):
            while time.monotonic() < until and seat.is_playing:
                await asyncio.sleep(seat.rng.uniform(0, 2 * gap))
                noted += await seat.shoot()

        await asyncio.gather(
            *(play(seat, every, []) for seat in others),
            *(play(seat, 1.5, taps) for seat in members),
        )
        times = [1000 * one.answer_seconds for one in taps]
        print(f"{len(times)} taps: median {median(times):.0f} ms, p99 {p99(times):.0f} ms")


if __name__ == "__main__":
    run_chosen(tap, memory, beside, capacity)
