"""Look for clipping and overlaps on every screen of the page: `python -m benchmarks.layouts`.

It plays each rule set in each language, and checks each screen at each size, with and without a
toast. Axe is run once on each screen in the first language. It exits with 1 if anything is found.
"""

import asyncio
import sys
from pathlib import Path

import click
from playwright.async_api import async_playwright

from benchmarks.rig import rig
from scripts.browser import OFFLINE, find_chromium
from seabattle import locales
from seabattle.engine import BATTLE_RULE_SETS
from tests.support.bot.world import ships, water
from tests.support.loopback.process import serving_the_page
from tests.support.pages import buttons, number, parts
from tests.support.process.browser import DESKTOP, Screen, new_game
from tests.support.process.playing import Store, control_of

TOUCH_SIZES = ((320, 480), (360, 640), (390, 844), (568, 320), (768, 1024))
MOUSE_SIZES = ((500, 760), (800, 600), (1280, 720))
PICTURED = (320, 390, 1280)
SHEETS = (
    *("", "computer", "someone", "challenge", "events", "hunt", "raid", "arena", "tournament"),
    *("games", "tables", "stats", "archive", "settings", "help"),
)
LONG_NAME = "Wilhelmina Montgomery-Wellington"

_SEND = """async (command) => {
  const script = document.querySelector("script").src;
  const { connection } = await import(new URL("common/connection.js", script));
  return new Promise((answered) => connection.send(command, answered));
}"""
# The longest thing that a tap on a square is told, or with `false`, no toast.
_TOAST = """async (isShown) => {
  const load = (name) => import(new URL(name, document.querySelector("script").src));
  const [{ toast, clearToast }, { say }] = await Promise.all(
    ["common/notices.js", "common/words.js"].map(load));
  if (isShown) toast(say("salvoIsFull"));
  else clearToast();
}"""


class Inspector:
    """Goes through the page's screens as one member, and prints what is wrong with each."""

    def __init__(self, screen, store, member, channel, language, sizes, folder, with_axe):
        self.screen, self.page, self.store, self.language = screen, screen.page, store, language
        self.member, self.channel, self.folder, self.with_axe = member, channel, folder, with_axe
        self.sizes = sizes
        self.scene, self.checked, self.found = None, 0, 0

    async def do(self, verb, **fields):
        answer = await self.page.evaluate(_SEND, {"do": verb, **fields})
        assert answer["type"] != "refusal", answer
        self.scene = answer if "subject" in answer else self.scene
        return answer

    async def check(self, name):
        page, tools = self.page, await self.page.context.new_cdp_session(self.page)
        for width, height in self.sizes:
            is_touch = (width, height) in TOUCH_SIZES
            await tools.send("Emulation.setTouchEmulationEnabled", {"enabled": is_touch})
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate(_TOAST, True)
            with_toast = await self.screen.flaws()
            await page.evaluate(_TOAST, False)
            flaws = await self.screen.flaws()
            flaws += [f"with a toast, {one}" for one in with_toast if one not in flaws]
            self._report(f"{name} {width}x{height}", flaws)
            if self.folder and (flaws or width in PICTURED):
                await page.screenshot(path=self.folder / f"{self.language}-{name}-{width}.png")
        if self.with_axe:
            try:
                await self.screen.pass_axe()
            except AssertionError as failure:
                self._report(name, [str(failure)])
        await tools.detach()

    def _report(self, where, flaws):
        self.checked += 1
        self.found += bool(flaws)
        if flaws:
            print(f"{self.language} {where}: {'; '.join(flaws[:4])}", flush=True)

    async def check_dialog(self, name):
        await self.check(name)
        await self.page.keyboard.press("Escape")

    async def fire(self, squares):
        """Fire at these squares in order, by salvos if need be, until the game is over."""
        squares = [number(one, self.scene["rules"]["size"]) for one in squares]
        while self.scene["step"] == "fire":
            waters = self.scene["waters"][1]
            done = {shot for shot, _ in waters["shots"]}
            done.update(*(crossed for _, crossed in waters["crossed_off"]))
            due = [one for one in squares if one not in done][: self.scene["due"]]
            if len(due) < self.scene["due"]:
                break
            await self.do(
                "fire", game=self.scene["id"], seen=len(self.scene["gunners"]), squares=due
            )
        await self.page.evaluate("location.hash = ''")  # Coming back skips the animation.
        await self.page.locator(".sheet").wait_for()
        await self.do("open", subject=self.scene["subject"])

    async def offered(self, verb):
        """Press the scene's button with this verb, and say whether it has one."""
        commands = [one["command"] for one in self.scene["buttons"] if one["command"]["do"] == verb]
        return commands and await self.do(
            verb, **{k: v for k, v in commands[0].items() if k != "do"}
        )

    async def play(self, name):
        """Check a game at each stage, from the scene that is on the page to its review."""
        if self.scene["step"] == "place":
            await self.check(f"{name}-setup")
            await self.do("confirm", game=self.scene["id"], side=0, draft=self.scene["draft"])
        await self.check(f"{name}-start")
        match = await self.store.match(self.scene["id"])
        hits, misses = ships(match, 1), water(match, 1)
        await self.fire([*misses[::11], *hits[: len(hits) // 2 - 1]])
        await self.check(f"{name}-battle")
        if await self.offered("hint"):
            await self.check(f"{name}-hint")
        await self.fire([*hits, *misses])
        await self.check(f"{name}-ending")
        if await self.offered("share"):
            await self.check_dialog(f"{name}-share")
        await self.offered("review")
        await self.check(f"{name}-review")
        await self.page.locator(".review button.main").click()
        await self.page.keyboard.press("ArrowRight")
        await self.check(f"{name}-full-review")


async def sonar(you):
    await you.do("sonar", level="hard")
    await you.play("sonar")


async def daily(you):
    await you.do("today")
    await you.play("daily")


async def battles(you):
    for rule_set, salvo in (*((one, False) for one in BATTLE_RULE_SETS), ("ten", True)):
        await you.do("choose", subject="", rule_set=rule_set, level="medium", salvo=salvo)
        await you.do("play-computer")
        await you.play(f"{rule_set}{'-salvo' * salvo}")


async def others(you):
    await you.do("choose", subject="", rule_set="classic")
    await you.do("play-computer")
    await you.do("confirm", game=you.scene["id"], side=0, draft=you.scene["draft"])
    await you.fire(water(await you.store.match(you.scene["id"]), 1)[:1])
    await you.page.locator(".bar .more").click()
    await you.check_dialog("menu")
    await you.offered("resign")
    await you.check("loss")
    await you.do("pass-and-play")
    await you.check("pass-and-play")
    await you.do("open", subject="train")
    await you.check("training")
    fired = {square for square, _ in you.scene["waters"]["shots"]}
    fired.update(*(crossed for _, crossed in you.scene["waters"]["crossed_off"]))
    await you.do("train-square", seen=you.scene["number"], square=min(set(range(100)) - fired))
    await you.check("training-answer")
    await you.do("invite")
    await you.check_dialog("invitation")


async def duel(you):
    rival = you.member.discord.add_user(LONG_NAME[::-1])
    asked = await rival.slash(you.channel, "seabattle challenge", opponent=you.member, rules="ten")
    await you.page.locator(".bar .waiting").wait_for()
    await you.check("called")
    await you.do("open", subject=f"g{control_of(asked.messages[0]).subject}")
    await you.check("challenged")
    await you.offered("accept")
    await you.check("duel-setup")
    await you.do("confirm", game=you.scene["id"], side=1, draft=you.scene["draft"])
    await you.check("duel-waiting")
    await you.offered("resign")
    await you.check("duel-called-off")


async def sheets(you):
    for subject in SHEETS:
        await you.do("open", subject=subject)
        await you.check(f"sheet-{subject or 'home'}")


async def events(you):
    for kind in ("hunt", "tournament", "arena", "raid"):
        form = await you.do("open", subject=kind)
        values = {one["name"]: one["value"] for one in parts(form) if "value" in one}
        command = next(one["command"] for one in buttons(form) if one["is_main"])
        await you.do(command.pop("do"), **{name: values[name] for name in command})
        await you.check(f"event-{kind}")


TOURS = {one.__name__: one for one in (sonar, daily, battles, duel, others, events, sheets)}


async def inspect(languages, sizes, tours, folder):
    env = serving_the_page() | {"SEABATTLE_CLICKS_PER_MINUTE": 0}
    env["SEABATTLE_SONAR_DAYS"] = "mon,tue,wed,thu,fri,sat,sun"  # Its daily needs the most room.
    async with rig(env=env) as bench, async_playwright() as playwright:
        flags = [*OFFLINE, "--disable-gpu"]
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        await bench.bot.start()
        found = 0
        for language in languages:
            member, channel = (
                bench.discord.add_user(LONG_NAME, admin=True),
                bench.discord.add_guild().add_channel(),
            )
            await member.slash(channel, "seabattle-admin daily", time="0:00")
            window = await browser.new_context(**DESKTOP, reduced_motion="reduce")
            screen = Screen(await window.new_page())
            await screen.page.goto((await new_game(member, channel, private=True))[1])
            await screen.page.locator(".stage").wait_for()
            store, with_axe = Store(bench.bot), language == languages[0]
            you = Inspector(screen, store, member, channel, language, sizes, folder, with_axe)
            await you.do("language", code=language)
            await screen.page.reload()
            await screen.page.locator(".stage").wait_for()
            for name in tours:
                await TOURS[name](you)
            print(f"{language}: {you.checked} layouts, {you.found} with flaws", *screen.faults)
            found += you.found + len(screen.faults)
            await window.close()
        return found


@click.command()
@click.option("--language", "languages", multiple=True, default=locales.on_offer())
@click.option("--width", "widths", multiple=True, type=int, help="Only the size this wide.")
@click.option("--pictures", type=click.Path(path_type=Path), help="Save pictures here.")
@click.argument("tours", nargs=-1, type=click.Choice(list(TOURS)))
def main(languages, widths, pictures, tours):
    sizes = [one for one in (*TOUCH_SIZES, *MOUSE_SIZES) if one[0] in widths or not widths]
    sys.exit(bool(asyncio.run(inspect(languages, sizes, tours or list(TOURS), pictures))))


if __name__ == "__main__":
    main()
