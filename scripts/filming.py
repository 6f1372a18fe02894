"""A short moving picture of the touch board: a ship is dragged, and an enemy ship is sunk."""

from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image

from seabattle.engine import CLASSIC, parse_square

FRAME_SECONDS = 0.06
FLEET = "a1-a5 c1-f1 d6-d8 f9-h9 j9-j10"

# A headless browser draws no pointer, so this shows where it is pressed.
_FINGER = """() => {
  const dot = document.body.appendChild(document.createElement("div"));
  dot.style.cssText = `position: fixed; z-index: 99; width: 26px; height: 26px; margin: -13px;
    border-radius: 50%; background: #fff; opacity: 0; pointer-events: none`;
  for (const name of ["pointerdown", "pointermove", "pointerup"]) {
    addEventListener(name, ({ x, y, buttons }) => Object.assign(
      dot.style, { left: `${x}px`, top: `${y}px`, opacity: buttons ? 0.7 : 0 }), true);
  }
}"""


class Film:
    def __init__(self, page):
        self.page, self.frames, self.rng = page, [], Random(1)

    @contextmanager
    def rolling(self):
        """Keep what the page shows during the block, as pictures and their milliseconds."""
        tools, taken = self.page.context.new_cdp_session(self.page), []

        def keep(frame):
            moment, data = frame["metadata"]["timestamp"], frame["data"]
            is_soon = taken and moment - taken[-1][0] < FRAME_SECONDS
            taken.append((taken.pop()[0] if is_soon else moment, data))
            tools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        tools.on("Page.screencastFrame", keep)
        tools.send("Page.startScreencast")
        yield
        tools.remove_listener("Page.screencastFrame", keep)
        tools.send("Page.stopScreencast")
        for (moment, data), (until, _) in pairwise([*taken, (taken[-1][0] + 0.7, None)]):
            picture = Image.open(BytesIO(b64decode(data))).convert("RGB")
            self.frames.append((picture, 1000 * (until - moment)))

    def save(self, path):
        """All frames share one palette, so that only what changes is stored."""
        pictures, times = zip(*self.frames, strict=True)
        (width, height), some = pictures[0].size, pictures[::8]
        strip = Image.new("RGB", (width, height * len(some)))
        for number, picture in enumerate(some):
            strip.paste(picture, (0, height * number))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in pictures)
        first.save(path, save_all=True, append_images=rest, duration=times, loop=0)

    def cell(self, square, grid="Enemy waters"):
        return self.page.get_by_role("grid", name=grid).locator(f'[aria-label^="{square},"]')

    def press(self, element, pause=600):
        element.click(delay=130)
        self.page.wait_for_timeout(pause)

    def drag(self, start, end):
        self.cell(start, "Your fleet").hover()
        self.page.mouse.down()
        one, other = (self.cell(at, "Your fleet").bounding_box() for at in (start, end))
        for step in range(1, 13):
            x, y = (one[to] + (other[to] - one[to]) * step / 12 + 16 for to in "xy")
            self.page.mouse.move(x, y)
            self.page.wait_for_timeout(50)
        self.page.mouse.up()
        self.page.wait_for_timeout(500)

    def marked(self, word):
        cells = self.page.get_by_role("grid", name="Enemy waters").get_by_role("gridcell")
        labels = cells.evaluate_all("all => all.map((one) => one.ariaLabel)")
        return {parse_square(one.split(",")[0], CLASSIC.size) for one in labels if word in one}

    def fire(self, pause):
        """Extend a line of hits, or try beside a hit, or search a checkerboard."""
        hits, untried = self.marked(", hit"), sorted(self.marked("untried"))
        beside = [one for one in untried if hits.intersection(one.beside(CLASSIC.size))]
        lines = [
            one
            for one in beside
            if all(hit.row == one.row for hit in hits)
            or all(hit.column == one.column for hit in hits)
        ]
        choices = lines or [one for one in untried if sum(one) % 2]
        self.press(self.cell(self.rng.choice(choices)), pause)


def film_the_touch_board(you, path):
    page = you.page.context.browser.new_page(viewport={"width": 360, "height": 640})
    page.goto(you.link_to_a_game)
    page.get_by_role("textbox").fill(FLEET)
    page.keyboard.press("Enter")
    page.evaluate(_FINGER)
    film = Film(page)
    film.press(page.get_by_role("heading", level=1))  # To take the focus out of the box.
    with film.rolling():
        film.drag("G9", "H3")
        film.press(film.cell("D7", "Your fleet"))
        film.press(page.get_by_role("button", name="Start battle"), 100)
    page.wait_for_timeout(500)
    while not (film.marked("sunk") and film.marked(", hit")):
        film.fire(100)
    page.wait_for_timeout(1200)
    with film.rolling():
        while film.marked(", hit"):
            film.fire(1200)
        page.wait_for_timeout(600)
    film.save(path)
