"""Using the demo in Chromium as a person would: only by what is on the page."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from random import Random

from playwright.sync_api import sync_playwright

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_IDLE = "window.simcordPreview?.ready && !window.simcordPreview.pendingAction"


class Visitor:
    def __init__(self, page):
        self.page, self.rng = page, Random(1)

    @property
    def last(self):
        """The newest message, which stays the same message when others follow it."""
        messages = self.page.locator("article.channel-message")
        message_id = messages.last.get_attribute("data-message-id")
        return self.page.locator(f'article[data-message-id="{message_id}"].channel-message')

    def settle(self):
        self.page.wait_for_timeout(60)
        while not self.page.evaluate(_IDLE):
            self.page.wait_for_timeout(20)
        action = self.page.evaluate("window.simcordPreview.lastAction")
        assert not (action and action["rejected"]), action

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def slash(self, command, **options):
        self.page.locator("#channel-composer-input").fill(f"/seabattle {command}")
        self.page.get_by_role("option").filter(has_text=f"seabattle {command}").first.click()
        for name, value in options.items():
            suggestion = self.page.locator(f'.command-suggestion[data-value="{name}"]')
            if not suggestion.is_visible():
                self.page.locator(".command-ghost").click()
            suggestion.click()
            self.page.keyboard.type(value)
            self.page.locator(".command-suggestion").filter(has_text=value).first.click()
        self.page.locator("#send-message").click()
        self.settle()
        return self.last

    def click(self, message, label):
        message.get_by_role("button", name=label, exact=True).click()
        self.settle()
        return self.last

    def choose(self, message, option):
        message.get_by_role("combobox").click()
        self.page.get_by_role("option").filter(has_text=option).last.click()
        self.settle()

    def type(self, message, text):
        self.click(message, "Type")
        self.page.locator("#modal-root input").fill(text)
        self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
        self.settle()
        return self.last

    def labels(self, message):
        return message.locator('.component-button[aria-disabled="false"]').all_inner_texts()

    def is_over(self, board):
        return any(label.startswith("Review") for label in self.labels(board))

    def fire(self, board):
        """Follow up a hit if there is one, and otherwise hunt on a checkerboard."""
        labels = self.labels(board)
        if not re.fullmatch(r"[A-J]\d+", labels[0]):
            self.click(board, self.rng.choice([label for label in labels if len(label) == 1]))
            labels = self.labels(board)[:-1]
            labels.sort(key=lambda one: ((ord(one[0]) + int(one[1:])) % 2, self.rng.random()))
        self.click(board, labels[0])


@contextmanager
def visiting_the_demo(width, height, scale=1):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=_OFFLINE
                )
                size = {"width": width, "height": height}
                page = browser.new_page(viewport=size, device_scale_factor=scale)
                page.goto(re.search(r"http\S+", demo.stdout.readline())[0])
                (visitor := Visitor(page)).settle()
                yield visitor
        finally:
            demo.terminate()
