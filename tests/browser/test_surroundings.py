"""Odd addresses, shared browsers, zoom, upgrades and broken connections."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.process.browser import DESKTOP, Screen, link_from, new_game
from tests.support.process.playing import Store, start

FLEET = ".fleet .ship:not(.wreck)"


@pytest.fixture
def channel(discord):
    return discord.add_guild().add_channel()


@pytest.fixture
def ann(discord):
    return discord.add_user("ann")


async def playing(site, screen, ann, channel):
    await site.start()
    await screen.page.goto(await link_from(ann, await start(ann, channel)))
    await screen.shows("A1", "untried")
    return screen


@pytest.mark.parametrize("path", ["sea", "бой"])
async def test_an_address_with_a_path_works_without_its_last_slash(
    site, device, ann, channel, path
):
    site.env["SEABATTLE_WEB_URL"] = site.url + path
    screen = await playing(site, await device(), ann, channel)
    await screen.page.goto(site.url + path)
    await screen.says("Play someone")


async def test_another_name_for_the_host_leads_to_the_public_address(site, device, ann, channel):
    await site.start()
    _game, link = await new_game(ann, channel, "daily")
    screen = await device()
    await screen.page.goto(link.replace("127.0.0.1", "localhost"))
    await expect(screen.page.get_by_text("only at its public address")).to_be_visible()
    await screen.page.get_by_role("link", name=site.url).tap()
    await screen.shows("A1", "untried")


async def test_an_old_browser_is_sent_to_the_buttons_and_keeps_its_link(site, device, ann, channel):
    await site.start()
    _game, link = await new_game(ann, channel, "daily")
    old, new = await device(locale="de"), await device()
    await old.page.add_init_script("CSS.supports = () => false")
    await old.page.goto(link)
    await expect(old.page.locator("p.too-old")).to_contain_text("Knöpfen in Discord")
    await expect(old.page.locator("p.too-old")).to_be_visible()
    await new.page.goto(link)
    await new.shows("A1", "untried")
    await expect(new.page.locator("p.too-old")).to_be_hidden()


async def test_the_grid_keeps_its_labels_at_any_zoom(site, device, ann, channel):
    screen = await playing(site, await device(DESKTOP), ann, channel)
    for width, height in ((640, 316), (427, 211), (320, 158), (320, 400)):
        await screen.page.set_viewport_size({"width": width, "height": height})
        for part in (".letters", ".numbers", ".roster"):
            await expect(screen.page.locator(f".big {part}")).to_be_visible()
        await screen.cell("J10").scroll_into_view_if_needed()
        await expect(screen.cell("J10")).to_be_in_viewport(ratio=0.9)


async def test_a_tab_goes_to_the_menu_of_whoever_has_since_signed_in(
    discord, site, device, ann, channel
):
    first = await playing(site, await device(), ann, channel)
    second = Screen(await first.page.context.new_page())
    await second.page.goto((await new_game(discord.add_user("bob"), channel, "daily"))[1])
    await second.shows("A1", "untried")
    await first.page.evaluate("dispatchEvent(new Event('offline'))")
    await first.says("Play someone")
    await expect(first.page.get_by_role("banner")).to_contain_text("bob")
    await expect(first.page.locator(FLEET)).to_have_count(0)


async def test_a_challenge_shows_over_another_game(discord, site, device, ann, channel):
    screen = await playing(site, await device(), ann, channel)
    before = await screen.centre("A1")
    await discord.add_user("bob").slash(channel, "seabattle challenge", opponent=ann)
    await expect(screen.button("Your answer")).to_be_visible()
    assert await screen.centre("A1") == before
    assert await screen.flaws() == []
    await screen.pass_axe()
    await screen.button("Your answer").tap()
    await expect(screen.button("Accept")).to_be_visible()
    await expect(screen.button("Your answer")).to_be_hidden()


async def test_a_second_enter_lifts_no_cover_and_fires_no_shot(site, device, ann, channel):
    screen = await playing(site, await device(DESKTOP, reduced_motion="reduce"), ann, channel)
    page = screen.page
    # An event's time is the test's to set.
    await page.evaluate(
        "window.at = 1e6; Object.defineProperty(Event.prototype, 'timeStamp', { get: () => at }); 0"
    )

    async def later():
        await page.evaluate("at += 1000")

    await screen.button("Menu").click()
    await screen.button("Play someone").click()
    await page.get_by_label("Grid").check()
    await screen.button("Pass and play").click()
    await expect(screen.button("I'm Player 1")).to_be_focused()
    await later()
    await screen.keys("Enter")
    await screen.says("Tap a square")
    await screen.keys("Enter")
    for _ in range(9):  # Until a miss ends the turn.
        await later()
        await screen.keys("ArrowRight", "Enter")
        await expect(page.locator(".pending")).to_have_count(0)
        if await page.locator(FLEET).count() == 0:
            break
    await expect(screen.button("I'm Player 2")).to_be_focused()
    await screen.keys("Enter", "Space")
    await page.evaluate("at += 200")
    await screen.keys("Enter")
    assert (await Store(site).rows("games"))[-1].covered
    await expect(page.locator(FLEET)).to_have_count(0)
    await later()
    await screen.keys("Enter")
    await expect(page.locator(FLEET).first).to_be_visible()


async def test_a_tap_that_the_connection_loses_is_reported(site, device, ann, channel):
    screen, lost, lines = await device(), [], []
    page, toast = screen.page, screen.page.locator(".toast")
    swallowed = asyncio.Event()

    def meddle(browser):
        lines.append(browser)
        server = browser.connect_to_server()
        browser.on_message(
            lambda text: swallowed.set() if any(one in text for one in lost) else server.send(text)
        )

    async def lose(word, tap):
        lost[:] = [word]
        swallowed.clear()
        await tap
        await asyncio.wait_for(swallowed.wait(), 20)
        lost.clear()

    await page.route_web_socket("**/socket", meddle)
    await playing(site, screen, ann, channel)
    await lose('"fire"', screen.tap("A1"))
    await page.reload()
    await expect(toast).to_contain_text("may not have been made")
    await page.reload()
    await screen.shows("A1", "untried")
    await expect(toast).to_be_empty()

    await screen.button("Menu").tap()
    await screen.button("Play someone").tap()
    await page.get_by_label("Grid").check()
    await lose("pass-and-play", screen.button("Pass and play").tap())
    await lines[-1].close()
    await expect(toast).to_contain_text("may not have been made")

    await screen.button("Pass and play").tap()
    await screen.button("I'm Player 1").tap()
    await screen.says("Tap a square")
    await site.kill()
    await expect(page.get_by_role("status")).to_have_text("Offline. Reconnecting…")
    await screen.tap("A1")
    await site.start()
    await expect(toast).to_contain_text("was not made")


async def test_a_page_that_is_older_than_the_bot_reloads(site, device, ann, channel):
    screen = await playing(site, await device(), ann, channel)
    await site.kill()
    site.prelude = "from bot.web import assets; assets._CELL = 48; assets.load_assets.cache_clear()"
    async with screen.page.expect_event("load"):
        await site.start()
    await screen.shows("A1", "untried")
