"""Play everything in the demo, and remake the screenshots: `python -m scripts.screenshots`.

It needs the `screenshots` extra, and Chromium on the PATH.
"""

from io import BytesIO
from pathlib import Path

import click
from PIL import Image

from scripts.browser import visiting_the_demo

IMAGES = Path(__file__).parents[1] / "docs" / "images"
IN_THE_DOCS = {"battle", "setup", "hint", "duel", "daily-post", "review"}


def against_the_computer(you):
    panel = you.slash("new", level="expert")
    you.choose(panel, "Cruiser")
    you.click(panel, "Turn")
    yield "setup", panel
    you.type(panel, "a1-a5 c1-f1 c3-c5 e7-g7 j9-j10")
    board = you.click(panel, "Start battle")
    for shots in range(1, 100):
        you.fire(board)
        if shots >= 22 and len(you.labels(board)[0]) > 1:
            break
    yield "battle", board
    yield "fleet", you.click(board, "My fleet")
    yield "status", you.click(board, "Status")
    yield "hint", (hint := you.click(board, "Hint"))
    you.click(hint, you.labels(hint)[0])
    yield "refusal", you.type(board, "K1")
    board = you.slash("board")
    while not you.is_over(board):
        you.fire(board)
    yield "result", board
    yield "review", you.click(board, "Review")


def duel(you):
    board = you.slash("challenge", opponent="Bosun", rules="grid")
    yield "challenge", board
    you.become("Bosun")
    you.click(board, "Accept")
    for shots in range(99):
        if you.is_over(board):
            break
        you.become("Bosun" if "Bosun to fire" in board.inner_text() else "Admiral")
        you.fire(board)
        if shots == 24:
            yield "duel", board
    yield "duel-result", board
    you.click(board, "Rematch")
    yield "leaderboard", you.slash("leaderboard")


def pass_and_play(you):
    screen = you.slash("pass-and-play", rules="grid")
    yield "cover", screen
    for shots in range(99):
        if you.is_over(screen):
            break
        if you.labels(screen)[0].startswith("I'm"):
            you.click(screen, you.labels(screen)[0])
        if shots == 10:
            yield "pass-and-play", screen
        you.fire(screen)


def daily(you):
    post = you.page.locator("article.channel-message").first
    board = you.click(post, "Play today")
    while not you.is_over(board):
        you.fire(board)
    yield "daily-result", board
    yield "share", you.click(board, "Share")
    post.get_by_text("Server streak").wait_for(timeout=45_000)
    yield "daily-post", post
    yield "stats", you.slash("stats")


def text_mode(you):
    settings = you.slash("settings")
    you.click(settings, "Text mode: turn on")
    yield "settings", settings
    board = you.slash("new", rules="grid")
    for shots in range(49):
        if you.is_over(board):
            break
        you.fire(board)
        if shots == 12:
            yield "text-mode", board
    yield "help", you.slash("help")
    yield "data", you.slash("data")


def save(you, message, path):
    """The window is made tall enough to hold the whole message."""
    size = you.page.viewport_size
    you.page.set_viewport_size(size | {"height": int(message.bounding_box()["height"]) + 600})
    you.page.mouse.move(0, 0)
    for _ in range(2):  # Scrolling makes a banner come or go, which shifts the page.
        you.page.wait_for_timeout(400)
        message.evaluate("message => message.scrollIntoView({block: 'center'})")
    you.page.wait_for_timeout(400)
    image = Image.open(BytesIO(message.screenshot())).convert("RGB")
    image.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    you.page.set_viewport_size(size)
    you.settle()


@click.command()
@click.option("--phone", is_flag=True, help="Use a window 390 px wide.")
@click.option("--every", type=click.Path(path_type=Path), help="Save every screen here instead.")
def main(phone, every):
    folder = every or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    with visiting_the_demo(*((390, 844, 2) if phone else (700, 1000))) as you:
        for tour in (against_the_computer, duel, pass_and_play, daily, text_mode):
            for name, message in tour(you):
                print(name, flush=True)
                if every or name in IN_THE_DOCS:
                    save(you, message, folder / f"{name}.png")


if __name__ == "__main__":
    main()
