"""Play everything in the demo, and remake the screenshots: `python -m scripts.screenshots`.

It needs the `screenshots` extra, and Chromium on the PATH.
"""

from io import BytesIO
from pathlib import Path

import click
from PIL import Image

from scripts.browser import visiting_the_demo
from scripts.filming import film_the_touch_board
from scripts.tours import TOURS, WITH_A_CROWD

IMAGES = Path(__file__).parents[1] / "docs" / "images"
IN_THE_DOCS = {
    *("battle", "setup", "hint", "duel", "daily-post", "review"),
    *("tournament", "raid", "arena"),
}


def save(you, message, path):
    """The window is made tall enough to hold the whole message."""
    size = you.page.viewport_size
    you.page.set_viewport_size(size | {"height": int(message.bounding_box()["height"]) + 600})
    you.page.mouse.move(0, 0)
    you.page.evaluate("document.activeElement.blur()")  # Or the message shows its toolbar.
    for _ in range(2):  # Scrolling makes a banner come or go, which shifts the page.
        you.page.wait_for_timeout(400)
        message.evaluate("message => message.scrollIntoView({block: 'center'})")
    you.page.wait_for_timeout(400)
    image = Image.open(BytesIO(message.screenshot())).convert("RGB")
    image.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    you.page.set_viewport_size(size)
    you.settle()


@click.command()
@click.option("--phone", is_flag=True, help="Use a window 360 px wide.")
@click.option("--every", type=click.Path(path_type=Path), help="Save every screen here instead.")
@click.option("--language", default="en", help="The code of the language to play in.")
@click.argument("tours", nargs=-1)
def main(phone, every, language, tours):
    folder = every or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    size = (360, 640) if phone else (700, 1000)
    if "touch_board" in tours or not tours:
        with visiting_the_demo(*size) as you:
            film_the_touch_board(you, folder / "touch-board.gif")
    # The page slows down as its channel fills, so each tour gets a new demo.
    for tour in [one for one in TOURS if one.__name__ in tours or not tours]:
        with visiting_the_demo(*size, is_still=tour not in WITH_A_CROWD) as you:
            you.speak(language, "Bosun", "Admiral")
            for name, message in tour(you):
                print(name, round(message.bounding_box()["height"]), "px", flush=True)
                if every or name in IN_THE_DOCS:
                    save(you, message, folder / f"{name}.png")


if __name__ == "__main__":
    main()
