"""Reloads, second tabs, dropped lines and killed bots lose no shot and repeat none."""

import asyncio

from aiohttp.test_utils import unused_port
from playwright.async_api import expect

from tests.support.loopback import BotProcess
from tests.support.process.browser import OWN, Screen, link_from, new_game
from tests.support.process.playing import Store, control_of, duel

ANSWERED = "miss|hit|.*sunk"


async def test_every_shot_is_fired_exactly_once(discord, site, device):
    channel, ann, store = discord.add_guild().add_channel(), discord.add_user("ann"), Store(site)
    await site.start()
    game, link = await new_game(ann, channel, "daily")
    screen, faults, swallowed = await device(), [], asyncio.Event()
    page = screen.page

    def meddle(browser):
        server = browser.connect_to_server()

        def relay(message, to, name):
            fault = faults[0] if faults and '"fire"' in message else None
            if fault == name:
                faults.pop(0)
                asyncio.ensure_future(browser.close())  # noqa: RUF006
            elif (fault, name) == ("silence", "command"):
                swallowed.set()
            else:
                to.send(message)

        browser.on_message(lambda message: relay(message, server, "command"))
        server.on_message(lambda message: relay(message, browser, "answer"))

    await page.clock.install()
    await page.route_web_socket("**/socket", meddle)
    await page.goto(link)
    await screen.shows("A1", "untried")
    # The silence is as when a phone has slept, and its socket only looks open.
    for planned, square in ((["command"], "A1"), (["answer", "silence"], "C1")):
        faults += planned
        await screen.tap(square)
        await screen.shows(square, ANSWERED)
        assert faults == planned[1:]

    await asyncio.wait_for(swallowed.wait(), 20)  # C1 is shown, and its repeat has no answer yet.
    await screen.tap("E1")
    await expect(screen.cell("E1")).to_contain_class("pending")
    faults.clear()
    await page.clock.fast_forward(6000)
    await screen.shows("E1", ANSWERED)

    await site.kill()
    await expect(page.get_by_role("status")).to_have_text("Offline. Reconnecting…")
    await screen.tap("G1")
    await site.start()
    await screen.shows("G1", ANSWERED)
    await expect(page.get_by_role("status")).to_have_text("")

    await page.reload()
    second = Screen(await page.context.new_page())
    await second.page.goto(link)  # The link is spent, but this browser is signed in.
    await second.shows("G1", ANSWERED)
    await second.tap("I1")
    await screen.shows("I1", ANSWERED)
    shots = (await store.match(game)).game.target_of(0).shots
    assert [str(shot.square) for shot in shots] == ["A1", "C1", "E1", "G1", "I1"]

    stranger = await device()
    await stranger.page.goto(link)
    await stranger.says("Tap Open board in Discord for a new one")
    _, fresh = await new_game(ann, channel, "daily")
    await stranger.type(fresh.partition("#")[2].partition("/")[0].lower())
    await stranger.shows("I1", ANSWERED)
    await page.goto((await new_game(ann, channel))[1])  # In an open tab, only the fragment changes.
    await screen.says("Drag a ship")
    assert link.partition("#")[2][:29] not in site.log


async def test_any_process_serves_any_page(discord, tmp_path, postgres_url, device):
    discord.shard_count, port = 2, unused_port()
    env = {"SEABATTLE_DATABASE_URL": postgres_url, "SEABATTLE_SHARD_COUNT": 2}
    env["SEABATTLE_WEB_URL"] = f"http://127.0.0.1:{port}"
    envs = [
        env | {"SEABATTLE_SHARD_IDS": shard, "SEABATTLE_WEB_PORT": own}
        for shard, own in ((0, unused_port()), (1, port))
    ]
    async with (
        BotProcess(discord, tmp_path / "0", envs[0]) as in_discord,
        BotProcess(discord, tmp_path / "1", envs[1]) as on_page,
    ):
        channel = discord.add_guild(0).add_channel()
        await asyncio.gather(in_discord.start(), on_page.start())
        board, first, second = await duel(discord.add_user("ann"), discord.add_user("bob"), channel)
        screen = await device()
        await screen.page.goto(await link_from(first, board))
        await screen.tap("A1")
        await discord.until(lambda: "A1: " in board.content)
        await second.click(board, "B")
        await second.click(board, "B2")
        await screen.shows("B2", ".*(miss|hit|sunk)", OWN)
        assert (await Store(on_page).match(control_of(board).subject)).shots_fired == 2
        assert "Traceback" not in in_discord.log + on_page.log
