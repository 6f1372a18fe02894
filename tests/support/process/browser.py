"""The touch board as a person finds it: by roles and names."""

import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.async_api import expect

from tests.support.process.playing import control_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
ENEMY, OWN = "Enemy waters", "Your fleet"
_LAYOUT = Path(__file__).with_name("layout.js").read_text().rstrip(";\n")

expect.set_options(timeout=40_000)


async def link_from(user, message):
    return (await user.click(message, "Open board")).message.button("Open board").url


async def new_game(user, channel, command="new", **options):
    """A game's id, and a link to it."""
    message = (await user.slash(channel, f"seabattle {command}", **options)).message
    return control_of(message).subject, await link_from(user, message)


class Screen:
    def __init__(self, page, frame=None):
        self.page, self.frame, self.faults = page, frame or page, []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on(
            "console", lambda one: "Content Security" in one.text and self.faults.append(one.text)
        )

    def grid(self, name=ENEMY):
        return self.frame.get_by_role("grid", name=name)

    def cell(self, square, grid=ENEMY):
        return self.grid(grid).locator(f'[role="gridcell"][aria-label^="{square},"]')

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    async def says(self, text):
        await expect(self.frame.locator("main")).to_contain_text(text)

    async def shows(self, square, what, grid=ENEMY):
        await expect(self.cell(square, grid)).to_have_attribute(
            "aria-label", re.compile(f", ({what})")
        )

    async def centre(self, square, grid=ENEMY):
        box = await self.cell(square, grid).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, square, grid=ENEMY):
        await self.page.touchscreen.tap(*await self.centre(square, grid))

    async def type(self, text):
        box = self.frame.get_by_role("textbox", include_hidden=True)
        await box.wait_for(state="attached")
        if not await box.is_visible():
            await self.frame.get_by_role("button", name="Type").tap()
        await box.fill(text)
        await self.page.keyboard.press("Enter")

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def flaws(self):
        """What is clipped or overlapped, or has to be scrolled to in a game."""
        return await self.page.evaluate(_LAYOUT)

    async def pass_axe(self):
        """Axe is loaded once a page, and sends back only what fails: both are slow to copy."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE_SCRIPT)
        run = "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => ({ violations }))"
        results = AxeResults(await self.page.evaluate(run))
        assert not results.violations_count, results.generate_report()
