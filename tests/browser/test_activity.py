"""The page as an Activity, under a parent page of our own. None of this has run in Discord."""

import json
import os
from pathlib import Path

import pytest

from tests.support.loopback.interactions import EMBEDDED, LAUNCH
from tests.support.loopback.oauth import CLIENT_SECRET
from tests.support.process.browser import Screen
from tests.support.process.playing import Store, start

PARENT = "http://localhost:3333/"  # The one parent but Discord's that its SDK accepts.
QUERY = "?frame_id=frame-1&instance_id=i-1&platform=desktop"
SDK = "SEABATTLE_TEST_DISCORD_SDK"


async def framed(screen, address, code):
    script = Path(__file__).with_name("parent.js").read_text()
    html = (
        f"<script>window.code = {json.dumps(code)}; {script}</script>"
        f'<iframe src="{address}{QUERY}" width="340" height="600"></iframe>'
    )
    await screen.page.route(
        PARENT, lambda route: route.fulfill(body=html, content_type="text/html")
    )
    await screen.page.context.grant_permissions(["local-network-access"])
    await screen.page.goto(PARENT)
    return Screen(screen.page, screen.page.frame_locator("iframe"))


@pytest.fixture
async def site(site):
    site.env["DISCORD_CLIENT_SECRET"] = CLIENT_SECRET
    yield site
    assert CLIENT_SECRET not in site.log


async def test_open_board_launches_it_and_discord_says_who_is_playing(discord, site, device):
    channel, ann, bob = discord.add_guild().add_channel(), *map(discord.add_user, ("ann", "bob"))
    await site.start()
    board = await start(ann, channel)
    refused = await ann.click(board, "Open board")  # Activities are not enabled yet.
    assert refused.callback_type != LAUNCH
    assert refused.message.button("Open board").url

    discord.portal["flags"] = EMBEDDED
    launch = await ann.click(board, "Open board")
    assert launch.callback_type == LAUNCH
    assert launch.message.ephemeral
    assert launch.message.button("Open board").url.startswith(site.url)
    discord.grants |= {"anns": ann, "bobs": bob}
    discord.activities["i-1"] = channel, [ann, bob]
    window = await device()
    screen = await framed(window, site.url, "anns")
    await screen.cell("E5").tap()
    await discord.until(lambda: "E5: " in board.content)
    assert await window.page.context.cookies() == []

    # Bob has tapped no button, so he gets his own menu, in the Activity's channel.
    screen = await framed(window, site.url, "bobs")
    await screen.button("Play today").tap()
    await screen.shows("A1", "untried")
    daily = (await Store(site).rows("games"))[-1]
    assert (daily.player_0, daily.channel_id) == (bob.id, channel.id)

    for code in ("anns", None):  # One that is spent, and a member who does not consent.
        await (await framed(window, site.url, code)).says("Use the link in the channel")


async def test_our_two_messages_are_those_that_discords_sdk_sends(discord, site, device):
    if not os.environ.get(SDK):
        pytest.skip(f"needs Discord's Embedded App SDK, in the folder {SDK}")
    await site.start()
    script = f"""<script type="module">
      import {{ DiscordSDK }} from "/sdk/output/index.mjs";
      const client_id = "{discord.bot.id}";
      const sdk = new DiscordSDK(client_id, {{ disableConsoleLogOverride: true }});
      await sdk.ready();
      await sdk.commands.authorize(
        {{ client_id, response_type: "code", state: "", prompt: "none", scope: ["identify"] }});
    </script>"""

    async def serve(route):
        name = route.request.url.partition("/sdk/")[2]
        if name.startswith("?"):
            await route.fulfill(body=script, content_type="text/html")
        else:
            await route.fulfill(path=Path(os.environ[SDK], name), content_type="text/javascript")

    heard = []
    for address in (f"{site.url}sdk/", site.url):
        window = await device()
        await window.page.route("**/sdk/**", serve)
        await framed(window, address, "any")
        await window.page.wait_for_function("() => heard.length >= 2")
        heard.append(json.loads(await window.page.evaluate("JSON.stringify(heard)")))
        assert len(heard[-1][1][1].pop("nonce")) == 36
    heard[0][0][1].pop("sdk_version")  # It reports only itself.
    assert heard[0] == heard[1]
