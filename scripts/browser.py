"""Using the demo in Chromium as a person would: only by what is on the page."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from random import Random

from playwright.sync_api import sync_playwright

from seabattle.language import ENGLISH
from seabattle.locales import find_language, own_name

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_FROM_SOURCE = (sys.executable, "-m", "bot")
_MEANINGS = {"Turn": "rotate", "Type": "write on the keyboard"}
_WHOSE_TURN = "**{name} to fire**"
_IDLE = "window.simcordPreview?.ready && !window.simcordPreview.pendingAction"


def find_chromium(*, whole=False):
    """The headless shell comes first: it draws pages alike, and opens them with far less work."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names[whole:])), None)


class Visitor:
    def __init__(self, page, link_to_a_game):
        self.page, self.link_to_a_game, self.rng = page, link_to_a_game, Random(1)
        self.language = ENGLISH

    def speak(self, code, *members):
        """Choose a language for the server and for these members, and stay the last of them."""
        if code != self.language.locale:
            with_latin_columns = re.compile(rf"{re.escape(own_name(code))}\s*$")
            self.choose(self.slash("settings", group="seabattle-admin"), with_latin_columns)
            for name in members:
                self.become(name)
                self.choose(self.slash("settings"), with_latin_columns)
            self.language = find_language(code)

    def word(self, english):
        """What the page says for this text. Some are listed together with their meaning."""
        catalogue = self.language.catalogue
        meaning = _MEANINGS.get(english)
        return catalogue.pgettext(meaning, english) if meaning else catalogue.gettext(english)

    @property
    def last(self):
        """The newest message, which stays the same message when others follow it."""
        messages = self.page.locator("article.channel-message")
        message_id = messages.last.get_attribute("data-message-id")
        return self.page.locator(f'article[data-message-id="{message_id}"].channel-message')

    def settle(self):
        assert self._was_taken(), self.page.evaluate("window.simcordPreview.lastAction")

    def _was_taken(self):
        """Wait for the last action's answer, and say whether there was one."""
        self.page.wait_for_timeout(60)
        while not self.page.evaluate(_IDLE):
            self.page.wait_for_timeout(20)
        action = self.page.evaluate("window.simcordPreview.lastAction")
        return not (action and action["rejected"])

    def press(self, button):
        """simcord turns a click away if it comes just as the page is being refreshed."""
        for _ in range(3):
            button.click()
            if self._was_taken():
                return
            self.page.wait_for_timeout(1000)
        self.settle()

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def slash(self, command, group="seabattle", **options):
        self.page.locator("#channel-composer-input").fill(f"/{group} {command}")
        self.page.get_by_role("option").filter(has_text=f"{group} {command}").first.click()
        for name, value in options.items():
            suggestion = self.page.locator(f'.command-suggestion[data-value="{name}"]')
            if not suggestion.is_visible():
                self.page.locator(".command-ghost").click()
            suggestion.click()
            self.page.keyboard.type(value)
            self.page.locator(".command-suggestion").filter(has_text=value).first.click()
        self.press(self.page.locator("#send-message"))
        return self.last

    def click(self, message, label):
        self.press(message.get_by_role("button", name=self.word(label), exact=True))
        return self.last

    def choose(self, message, option):
        choice = self.page.get_by_role("option").filter(has_text=option).last
        for _ in range(3):  # The menu closes if the page scrolls or redraws just then.
            message.get_by_role("combobox").first.click()
            self.page.wait_for_timeout(300)
            if choice.is_visible():
                break
        choice.click()
        self.settle()

    def type(self, message, text):
        self.click(message, "Type")
        self.page.locator("#modal-root input").fill(text)
        self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
        self.settle()
        return self.last

    def labels(self, message):
        return message.locator('.component-button[aria-disabled="false"]').all_inner_texts()

    def leads(self, board):
        """The red keys, for the squares beside a hit."""
        red = board.locator('.button-style-4[aria-disabled="false"]').all_inner_texts()
        return [label for label in red if re.fullmatch(r"[A-J]\d+", label)]

    def is_over(self, board):
        reviews = [self.word("Review"), self.word("Review {name}").partition("{")[0]]
        return any(label.startswith(tuple(reviews)) for label in self.labels(board))

    def is_to_fire(self, board, name):
        in_bold = self.word(_WHOSE_TURN).split("**")[1]
        return in_bold.format(name=name) in board.inner_text()

    def play_out(self, board):
        while not self.is_over(board):
            self.fire(board)
        return board

    def fire(self, board):
        """Follow up a hit if there is one, and otherwise hunt on a checkerboard."""
        if not (labels := self.leads(board)):
            columns = [label for label in self.labels(board) if len(label) == 1]
            self.click(board, self.rng.choice(columns))
            labels = [one for one in self.labels(board) if re.fullmatch(r"[A-J]\d+", one)]
            labels.sort(key=lambda one: ((ord(one[0]) + int(one[1:])) % 2, self.rng.random()))
        self.click(board, labels[0])


@contextmanager
def visiting_the_demo(width, height, scale=1, *, is_still=True, program=_FROM_SOURCE, **options):
    """Start `program`'s demo and open it. The `options` go to `subprocess.Popen`."""
    command = [*program, "demo", "--no-browser", *["--still"] * is_still]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as demo:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
                size = {"width": width, "height": height}
                page = browser.new_page(viewport=size, device_scale_factor=scale)
                links = (found[0] for line in demo.stdout if (found := re.search(r"http\S+", line)))
                if (link := next(links, None)) is None:
                    raise RuntimeError(f"the demo exited with {demo.wait()} before it was ready")
                page.goto(link)
                page.locator("article.channel-message").first.wait_for()  # The daily post.
                (visitor := Visitor(page, next(links))).settle()
                yield visitor
        finally:
            demo.terminate()
