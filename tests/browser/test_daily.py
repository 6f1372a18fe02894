"""A Sonar daily on the smallest phone, from its lesson to sharing its result."""

import re

from playwright.async_api import expect

from tests.support.bot.world import ships, water
from tests.support.process.browser import PHONE, new_game
from tests.support.process.playing import Store

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 480}}
COUNT_VIBRATIONS = "window.buzzes = 0; navigator.vibrate = () => buzzes++"


async def test_a_sonar_daily_is_taught_marked_won_and_shared_on_the_smallest_phone(
    discord, site, device
):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann", admin=True)
    site.env["SEABATTLE_SONAR_DAYS"] = "mon,tue,wed,thu,fri,sat,sun"
    await site.start()
    await ann.slash(channel, "seabattle-admin daily", time="0:00")
    game, link = await new_game(ann, channel, "daily")
    permissions = ["clipboard-read", "clipboard-write"]
    screen = await device(SMALLEST, reduced_motion="reduce", permissions=permissions)
    page, aloud = screen.page, screen.page.get_by_role("log")
    await page.add_init_script(COUNT_VIBRATIONS)
    await page.goto(link)
    await expect(aloud).to_contain_text("Each number counts the ship squares")
    await expect(screen.button("Turn sound on")).to_be_visible()
    assert await screen.flaws() == []

    match = await Store(site).match(game)
    first, *others = ships(match, 1)
    empty = next(one for one in water(match, 1) if one not in match.game.target_of(0).crossed_off)
    row = [square for square in ships(match, 1) if square.row == first.row]
    told = f"Row {first.row + 1}: {{}} of {len(row)} left"
    await expect(screen.cell(first)).to_have_accessible_description(
        re.compile(told.format(len(row)))
    )
    await screen.button("Mark water").tap()
    await screen.tap(empty)
    await expect(aloud).to_contain_text(f"{empty}, marked as water")
    await page.reload()
    await screen.shows(empty, "marked as water")
    await screen.tap(empty)
    await expect(page.locator(".toast")).to_contain_text("Take the mark off")
    assert await screen.flaws() == []

    for square in row:
        await screen.tap(square)
    await expect(page.get_by_role("img", name=told.format(0))).to_have_class("finished")
    await expect(page.locator(".tally")).to_have_text(f"Shots{len(row)}Par17Misses0")
    await expect(screen.button("Turn sound on")).to_be_hidden()
    assert await page.evaluate("buzzes") > 0  # Though sound is off.
    assert await screen.flaws() == []
    await screen.pass_axe()

    for square in set(others) - set(row):
        await screen.tap(square)
    await screen.says("17 shots, level par")
    await expect(page.locator(".countdown")).to_have_text(re.compile(r"Next fleet in [\d:]+"))
    assert await screen.flaws() == []
    await screen.button("Share").press("Enter")
    await screen.button("Copy the text").tap()
    await expect(screen.button("Copied.")).to_be_visible()
    assert "level par\n🔥" in await page.evaluate("navigator.clipboard.readText()")
    assert await screen.flaws() == []
    await screen.pass_axe()
    await screen.button("Post in #general").tap()
    await expect(page.locator(".toast")).to_have_text("Posted in #general.")
    assert await screen.flaws() == []

    await screen.button("Practise Sonar").tap()
    await screen.says("Tap a square to fire.")
    await screen.keys("h")
    await expect(aloud).to_contain_text("is certainly a ship")
    await expect(screen.grid().get_by_role("gridcell", name="%")).to_have_count(0)
    assert await screen.flaws() == []


async def test_the_check_for_flaws_finds_each_kind(device):
    screen = await device(SMALLEST)
    await screen.page.set_content(
        """<meta name="viewport" content="width=device-width"><body style="height: 480px">
        <main style="height: 200px; overflow: auto"><div class="stage" style="height: 300px">
        <button style="width: 20px; white-space: nowrap">Too long a label</button>
        <p>Under</p><p style="margin-top: -34px">Over</p>"""
    )
    assert {flaw.split()[0] for flaw in await screen.flaws()} == {"clipped:", "overlap:", "scrolls"}
