"""The touch board on a phone's screen, in Chromium: `python -m benchmarks.chromium`."""

import asyncio
import json
import os
from contextlib import asynccontextmanager
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import aiohttp
from playwright.async_api import async_playwright

from benchmarks.rig import rig, run_chosen
from scripts.browser import OFFLINE, find_chromium
from tests.support.loopback.process import serving_the_page
from tests.support.process.browser import PHONE, Screen, new_game
from tests.support.process.playing import Store

SINKING_SECONDS = 1.2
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


class Phones:
    """Opens games against Expert, each in a browser that has seen nothing yet."""

    def __init__(self, bench, browser):
        self.bench, self.browser = bench, browser
        self.channel = bench.discord.add_guild().add_channel()

    async def battle(self, page=None):
        """Return a screen that is ready for its first shot, and the enemy's fleet."""
        screen = Screen(page or await self.new_page())
        user = self.bench.discord.add_user()
        game, link = await new_game(user, self.channel, level="expert", private=True)
        await screen.page.goto(link)
        await screen.button("Start battle").click()
        await screen.cell("A1").wait_for()
        return screen, (await Store(self.bench.bot).match(game)).game.fleets[1]

    async def new_page(self):
        return await (await self.browser.new_context(**PHONE)).new_page()


@asynccontextmanager
async def phones():
    async with rig(env=serving_the_page()) as bench, async_playwright() as playwright:
        # Launched before the rig pins this process, so that the browser may use every core.
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        await bench.start()
        yield Phones(bench, browser)


async def slow_down(page):
    tools = await page.context.new_cdp_session(page)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})


async def load():
    """What a first visit downloads, up to a battle and then with the home screen too."""
    async with phones() as each:
        page, loaded = await each.new_page(), []
        page.on("requestfinished", lambda request: loaded.append(request))
        await each.battle(page)
        for name in ("a battle", "and the home screen"):
            await asyncio.sleep(2)
            sizes = [await request.sizes() for request in loaded]
            total = sum(one["responseBodySize"] + one["responseHeadersSize"] for one in sizes)
            print(f"{name}: {total / 1000:.0f} KB in {len(sizes)} files")
            await page.evaluate("location.hash = ''")


async def tap(games=4):
    """From a tap to its answer on the screen, slowed four times."""
    async with phones() as each:
        rng, times = Random(1), []
        for _ in range(games):
            screen, _fleet = await each.battle()
            await slow_down(page := screen.page)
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


async def sinking(games=2):
    """The frames drawn from a sinking's answer until its blasts end, slowed four times."""
    async with phones() as each:
        rates = []
        for _ in range(games):
            screen, fleet = await each.battle()
            await slow_down(screen.page)
            for ship in fleet:
                *wounds, last = [await screen.centre(square) for square in ship.squares]
                for place in wounds:
                    await screen.page.touchscreen.tap(*place)
                await asyncio.sleep(2)
                rates.append(await _frame_rate(each.browser, screen.page, last))
            await screen.page.close()
        print(f"{len(rates)} sinkings: median {median(rates):.0f} frames a second")
        print(f"  each: {' '.join(f'{rate:.0f}' for rate in rates)}")


async def _frame_rate(browser, page, place):
    categories = ["disabled-by-default-devtools.timeline.frame", "devtools.timeline"]
    await browser.start_tracing(page=page, categories=categories)
    await asyncio.sleep(0.5)
    await page.touchscreen.tap(*place)
    await asyncio.sleep(SINKING_SECONDS + 0.5)
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    start = min(one["ts"] for one in events if one["name"] == "WebSocketReceive")
    drawn = {one["ts"] for one in events if one["name"] == "DrawFrame"}
    return sum(0 <= at - start < SINKING_SECONDS * 1e6 for at in drawn) / SINKING_SECONDS


async def hidden(seconds=30):
    """The page's work with a ship burning and its clock running: in view, and then hidden."""
    async with phones() as each, async_playwright() as playwright:
        with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            options = ["--remote-debugging-port=0", f"--user-data-dir={profile}"]
            # The headless shell has no tabs to hide a page behind.
            command = [find_chromium(whole=True), "--headless", *OFFLINE, *options]
            command += ["--no-sandbox"] * (os.geteuid() == 0)
            process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.PIPE)
            try:
                await process.stderr.readuntil(b"DevTools listening on ")
                address = (await process.stderr.readline()).decode().strip()
                browser = await playwright.chromium.connect_over_cdp(address)
                screen, fleet = await each.battle(await browser.contexts[0].new_page())
                await screen.cell(fleet[0].start).click()
                tools = await screen.page.context.new_cdp_session(screen.page)
                tab = (await tools.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
                await browser.close()  # While Playwright is connected, every page is visible.
                await _compare_work(f"{address.partition('/browser/')[0]}/page/{tab}", seconds)
            finally:
                process.terminate()
                await process.wait()


async def _compare_work(address, seconds):
    """Measure a tab through its DevTools socket, and again with another tab in front of it."""
    async with aiohttp.ClientSession() as http, http.ws_connect(address) as socket:

        async def send(method, **params):
            await socket.send_json({"id": 1, "method": method, "params": params})
            while "id" not in (answer := await socket.receive_json()):
                pass
            return answer["result"]

        async def metrics():
            found = (await send("Performance.getMetrics"))["metrics"]
            return {one["name"]: one["value"] for one in found}

        await send("Performance.enable", timeDomain="threadTicks")
        for expected in ("visible", "hidden"):
            await asyncio.sleep(3)
            before = await metrics()
            await asyncio.sleep(seconds)
            used = {name: value - before[name] for name, value in (await metrics()).items()}
            state = await send("Runtime.evaluate", expression="document.visibilityState")
            assert state["result"]["value"] == expected
            print(
                f"{expected} for {seconds} s: {1000 * used['TaskDuration']:.0f} ms of the page's "
                f"thread, {used['RecalcStyleCount']} restyles, {used['LayoutCount']} layouts"
            )
            await send("Target.createTarget", url="about:blank")


if __name__ == "__main__":
    run_chosen(load, tap, sinking, hidden)
