"""A whole game in Firefox and in WebKit: `xvfb-run python -m benchmarks.browsers FOLDER`.

It needs Selenium, with Firefox, `geckodriver` and WebKitGTK's `WebKitWebDriver` on the PATH. It
fails on any script error, and leaves pictures in the folder.
"""

import asyncio
import shutil
import sys
import time
from pathlib import Path

from benchmarks.rig import rig
from tests.support.bot.world import ships, water
from tests.support.loopback.process import serving_the_page
from tests.support.process.browser import new_game
from tests.support.process.playing import Store

_NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def firefox():
    from selenium import webdriver  # It is in no extra, and the tests import this module.

    return webdriver.Firefox(service=webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    from selenium import webdriver

    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Player:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def find(self, path):
        """Wait for an element to be on show."""
        for _ in range(600):
            for element in self.driver.find_elements("xpath", path):
                if element.is_displayed():
                    return element
            time.sleep(0.05)
        raise TimeoutError(path)

    def press(self, label):
        time.sleep(0.5)  # Or it would be taken for the second half of a double tap.
        self.find(f'//button[text()="{label}"]').click()

    def fire(self, square):
        cell = f'//*[@aria-label="Enemy waters"]//*[starts-with(@aria-label, "{square},")]'
        self.find(cell).click()
        self.find(f'{cell}[not(contains(@aria-label, "untried"))]')

    def photograph(self, name):
        """Save the window as it is when wide, and when as narrow as the browser allows."""
        for width in (420, 1280):
            self.driver.set_window_size(width, 860)
            time.sleep(1.5)
            self.driver.save_screenshot(self.folder / f"{self.driver.name}-{name}-{width}.png")

    def start(self, link):
        self.driver.set_window_size(1280, 860)
        self.driver.get(link)
        self.driver.execute_script(_NOTE_ERRORS)
        self.press("Shuffle")
        self.press("Start battle")
        self.press("Turn sound on")

    def win(self, match):
        hits = ships(match, 1)
        for square in [*water(match, 1)[::9], *hits[:7]]:
            self.fire(square)
        self.photograph("battle")
        for square in hits[7:]:
            self.fire(square)
        self.find('//h2[text()="You win!"]')
        self.photograph("win")
        self.press("Review")
        self.press("Full review")
        self.press("Highlights")
        self.photograph("review")
        self.driver.execute_script("location.hash = ''")
        self.press("Practise Sonar")
        self.press("Hint")
        self.find('//*[contains(@class, "best")]')
        self.photograph("sonar")
        assert not (errors := self.driver.execute_script("return errors")), errors


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    async with rig(env=serving_the_page()) as bench:
        await bench.bot.start()
        channel = bench.discord.add_guild().add_channel()
        for launch in (firefox, webkit):
            game, link = await new_game(bench.discord.add_user("Ann"), channel, level="easy")
            with await asyncio.to_thread(launch) as driver:
                player = Player(driver, folder)
                await asyncio.to_thread(player.start, link)
                await asyncio.to_thread(player.win, await Store(bench.bot).match(game))
                print(f"{launch.__name__} {driver.capabilities['browserVersion']}: won, no errors")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
