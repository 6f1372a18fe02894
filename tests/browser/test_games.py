"""Whole games by touch, by mouse and by keyboard."""

import re

from playwright.async_api import expect

from seabattle.engine import format_fleet
from tests.support.bot.world import ships, water
from tests.support.process.browser import DESKTOP, OWN, link_from, new_game
from tests.support.process.playing import Store, control_of, duel

ROWS = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9"


async def test_by_touch_on_a_phone(discord, site, device):
    channel, ann, store = discord.add_guild().add_channel(), discord.add_user("<b>ann"), Store(site)
    await site.start()
    game, link = await new_game(ann, channel, level="easy")
    screen, loaded = await device(), []
    page = screen.page
    page.on("requestfinished", lambda request: loaded.append(request))
    await page.goto(link)
    await screen.type(ROWS)
    await screen.shows("B9", "Destroyer", OWN)
    assert page.url == f"{site.url}#g{game}"
    assert await screen.flaws() == []
    await expect(page.get_by_role("heading", level=1)).to_have_text("<b>ann vs the computer")

    touch = await page.context.new_cdp_session(page)

    async def finger(kind, square=None):
        points = [dict(zip("xy", await screen.centre(square, OWN), strict=True))] if square else []
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    await finger("touchStart", "B9")
    await finger("touchMove", "C8")
    await screen.shows("C8", "Destroyer, too close", OWN)
    await expect(screen.button("Start battle")).to_be_disabled()
    await screen.pass_axe()
    await finger("touchMove", "J10")
    await finger("touchEnd")
    await screen.shows("I10", "Destroyer", OWN)
    await screen.tap("I10", OWN)  # Turned at the edge, it slides inside.
    await screen.shows("I9", "Destroyer", OWN)
    await screen.button("Cruiser").tap()
    await screen.tap("J5", OWN)
    await screen.shows("H5", "Cruiser", OWN)
    await screen.button("Start battle").tap()
    await screen.shows("A1", "untried")
    match = await store.match(game)
    assert format_fleet(match.game.fleets[0]) == "A1-E1 A3-D3 H5-J5 A7-C7 I9-I10"

    await screen.tap(miss := water(match, 1)[0])
    await screen.shows(miss, "miss")
    await screen.button("Hint").tap()
    await expect(screen.grid().get_by_role("gridcell", name=re.compile(r"\d%"))).to_have_count(99)
    await screen.pass_axe()
    for width, height in ((640, 360), (1280, 720), (320, 568), (360, 640)):
        await page.set_viewport_size({"width": width, "height": height})
        assert await screen.flaws() == [], (width, height)
    sizes = [await request.sizes() for request in loaded]
    assert sum(one["responseBodySize"] + one["responseHeadersSize"] for one in sizes) < 250_000
    assert all(request.url.startswith(site.url) for request in loaded)

    # Nothing waits for an answer or an animation, and a second tap on a square fires nothing.
    places = [await screen.centre(square) for square in ships(match, 1)]
    for place in (places[0], *places):
        await page.touchscreen.tap(*place)
    await screen.says("You win!")
    assert (await store.match(game)).shots_by(0) == 18
    await screen.pass_axe()
    await screen.button("Review").tap()
    await screen.says("One lesson")
    await screen.pass_axe()
    await screen.button("Full review").tap()
    await screen.button("Next").tap()
    await screen.says(f"Shot 1 · {miss}: miss")
    await screen.shows(miss, r"untried, \d+%")
    await screen.pass_axe()
    await screen.button("Train").tap()
    await screen.says("Which square")
    await screen.grid().get_by_role("gridcell", name="untried").first.tap()
    await expect(screen.button("Next")).to_be_visible()
    await screen.pass_axe()


async def test_by_keyboard_alone_and_read_aloud(discord, site, device):
    channel, ann, store = discord.add_guild().add_channel(), discord.add_user("ann"), Store(site)
    await site.start()
    game, link = await new_game(ann, channel, level="easy")
    screen = await device(DESKTOP, reduced_motion="reduce")
    page, aloud = screen.page, screen.page.get_by_role("log")
    await page.goto(link)
    await screen.says("Drag a ship")
    await screen.keys("s")
    await store.until("games", lambda rows: rows[0].draft_0 == 1)
    await expect(aloud).to_contain_text("Destroyer at")
    for number in range(5):
        await screen.keys(str(number + 1))
        if len({name[0] for name in await last_said(aloud)}) == 1:
            await screen.keys("r")
        await screen.keys(
            *["ArrowLeft"] * 9, *["ArrowUp"] * 9, *["ArrowDown"] * 2 * number, "Enter"
        )
    await screen.keys("b")
    await expect(screen.cell("A1")).to_be_focused()
    match = await store.match(game)
    assert format_fleet(match.game.fleets[0]) == ROWS

    await screen.keys("ArrowLeft", "End", "PageDown", "ArrowRight")
    await expect(screen.cell("J10")).to_be_focused()
    await screen.keys("h")
    await expect(aloud).to_contain_text("Likeliest to hold a ship")
    await screen.keys("Tab", "Tab", *"status", "Enter")
    await expect(page.get_by_role("dialog")).to_contain_text("5 of 5 ships afloat")
    await screen.pass_axe()
    first, *others = ships(match, 1)
    await screen.keys("Escape", *str(first).lower(), "Enter", "Escape")
    await expect(aloud).to_contain_text(f"You fired at {first}: hit. The computer fired at")
    assert await page.evaluate("document.getAnimations().length") == 0
    for number, square in enumerate(others):
        path = ["Home", "PageUp", *["ArrowRight"] * square.column, *["ArrowDown"] * square.row]
        await screen.keys(*path, ("Enter", "Space")[number % 2])
    await expect(aloud).to_contain_text("You win!")
    await screen.keys("f")
    await page.wait_for_function("() => document.fullscreenElement")
    await screen.keys("n")
    await screen.says("Drag a ship")


async def last_said(aloud):
    return re.findall(r"[A-J]\d+", await aloud.locator("p").last.text_content())


async def test_a_duel_of_mouse_against_buttons(discord, site, device):
    channel, store = discord.add_guild().add_channel(), Store(site)
    await site.start()
    board, mouse, buttons = await duel(discord.add_user("ann"), discord.add_user("bob"), channel)
    match = await store.match(control_of(board).subject)
    side = match.players.index(mouse.id)
    screen, watcher = await device(DESKTOP), await device()
    await screen.page.goto(await link_from(mouse, board))
    await watcher.page.goto(await link_from(discord.add_user("cat"), board))
    await expect(screen.page.get_by_role("timer")).to_have_text(re.compile(r"[12]:\d\d"))
    for target, miss in zip(ships(match, 1 - side), water(match, side), strict=False):
        await screen.cell(target).click()
        await discord.until(lambda at=target: f"{at}: " in board.content or "wins" in board.content)
        if "wins" not in board.content:
            await screen.cell("A1").click()  # Out of turn, which must fire nothing later.
            await buttons.click(board, str(miss)[0])
            await buttons.click(board, str(miss))
            await screen.shows(miss, "miss", OWN)
    await screen.says("You win!")
    await watcher.says(f"{mouse.name} wins!")
    assert (await store.match(match.id)).shots_by(side) == 9
    await screen.button("Rematch").click()
    await discord.until(lambda: "wants a rematch" in board.content)
    await buttons.click(board, "Rematch")
    await expect(screen.page).to_have_url(f"{site.url}#g{match.id + 1}")


async def test_the_menu_salvo_pass_and_play_and_another_language(discord, site, device):
    channel, ann, store = discord.add_guild().add_channel(), discord.add_user("ann"), Store(site)
    await site.start()
    game, link = await new_game(ann, channel)
    screen = await device(DESKTOP)
    page = screen.page
    await page.goto(link)
    await screen.type(ROWS)
    await screen.shows("B9", "Destroyer", OWN)
    await screen.cell("A9", OWN).drag_to(screen.cell("H9", OWN))
    await screen.shows("I9", "Destroyer", OWN)
    await screen.cell("H9", OWN).click()
    await screen.shows("H10", "Destroyer", OWN)
    await screen.button("More").click()
    await screen.button("Cancel game").click()
    await screen.says("Called off")
    await page.get_by_role("banner").get_by_role("button", name="Menu").click()
    await screen.button("Play someone").click()
    await page.get_by_label("Grid").check()
    await expect(page.get_by_label("extra shot")).to_be_checked()
    await page.get_by_label("Salvo").check()
    await screen.pass_axe()

    await screen.button("Pass and play").click()
    await screen.button("I'm Player 1").click()
    await screen.says("0/")
    for square in ("A1", "B1", "A1", "C1"):
        await screen.cell(square).click()
    await screen.shows("A1", "untried$")
    due = (await store.match(game + 1)).shots_due
    for square in ("D1", "E1", "F1")[: due - 2]:
        await screen.cell(square).click()
    await screen.button("Fire salvo").click()
    await screen.says("Pass the device to Player 2")
    await expect(page.locator(".fleet .ship:not(.wreck)")).to_have_count(0)
    await screen.button("I'm Player 2").click()
    await screen.shows("B1", ".*(miss|hit|sunk)", OWN)

    await page.evaluate("history.go(-2)")
    await screen.button("Play today").dblclick(delay=90)  # The second click lands on the sea.
    await screen.says("Tap a square to fire.")
    await page.go_back()
    await screen.says("Play someone")
    assert (await store.match(game + 2)).shots_fired == 0
    await screen.button("Settings").click()
    await page.get_by_label("Language").select_option("de")
    await screen.button("Überall abmelden").click()
    await screen.says("Brett öffnen")
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    await screen.pass_axe()


async def test_ten_ships_are_placed_and_fought_on_a_phone_without_scrolling(discord, site, device):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    await site.start()
    _, link = await new_game(ann, channel, rules="ten")
    screen = await device()
    await screen.page.emulate_media(reduced_motion="reduce")  # Or ships glide after each resize.
    await screen.page.goto(link)

    async def fits_every_phone():
        for width, height in ((640, 360), (320, 480), (360, 640)):
            await screen.page.set_viewport_size({"width": width, "height": height})
            assert await screen.flaws() == [], (width, height)

    await expect(screen.button("Start battle")).to_be_enabled()
    await fits_every_phone()
    await screen.button("Start battle").tap()
    await screen.shows("A1", "untried")
    await fits_every_phone()


async def test_a_raids_shot_is_announced_as_the_crews(discord, site, device):
    channel = discord.add_guild().add_channel()
    ann, bob = discord.add_user("ann"), discord.add_user("bob")
    await site.start()
    board = (await ann.slash(channel, "seabattle raid")).message
    screens = [await device(), await device()]
    for user, screen in zip((ann, bob), screens, strict=True):
        await screen.page.goto(await link_from(user, board))
        await screen.shows("E5", "untried")
    await screens[0].tap("E5")
    await screens[1].shows("E5", "miss|hit")
    log = screens[1].page.get_by_role("log")
    await expect(log).to_contain_text("The crew fired at E5")
    await expect(log).not_to_contain_text("You fired")


async def test_the_page_says_why_a_fleet_is_refused_and_that_a_salvo_is_landing(
    discord, site, device
):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    await site.start()
    _, link = await new_game(ann, channel, level="easy", salvo=True)
    screen = await device()
    await screen.page.goto(link)
    await screen.type(ROWS)
    await screen.shows("B9", "Destroyer", OWN)
    await screen.keys("Escape")
    await screen.button("Destroyer").tap()
    await screen.tap("A8", OWN)
    await screen.says("Ships may not touch")
    assert await screen.flaws() == []
    await screen.keys("ArrowUp")
    await screen.says("Ships overlap")
    await screen.keys("ArrowDown", "ArrowDown")
    await screen.button("Start battle").tap()
    await screen.says("0/3")
    for square in ("A1", "C1", "E1"):
        await screen.tap(square)
    await screen.button("Fire salvo").tap()
    await screen.says("Firing…")
    await screen.says("0/5")
