"""The page as an Activity, under a parent page of our own. None of this has run in Discord."""

import json
import os
from pathlib import Path

import pytest

from tests.support.loopback.interactions import EMBEDDED, LAUNCH
from tests.support.loopback.oauth import CLIENT_SECRET
from tests.support.pages import Tab
from tests.support.process.browser import Screen, link_from
from tests.support.process.playing import Store, control_of, start

PARENT = "http://localhost:3333/"  # The one parent but Discord's that its SDK accepts.
QUERY = "?frame_id=frame-1&platform=desktop&instance_id="
SDK = "SEABATTLE_TEST_DISCORD_SDK"


async def framed(screen, address, code, instance="i-1"):
    script = Path(__file__).with_name("parent.js").read_text()
    html = (
        f"<script>window.code = {json.dumps(code)}; {script}</script>"
        f'<iframe src="{address}{QUERY}{instance}" width="340" height="600"></iframe>'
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
    discord.activities[instance := f"i-{channel.id}"] = channel, [ann, bob]
    window = await device()
    screen = await framed(window, site.url, "anns", instance)
    await screen.cell("E5").tap()
    await discord.until(lambda: "E5: " in board.content)
    assert await window.page.context.cookies() == []

    # Bob joins, so he watches Ann's game, and what he starts belongs to the Activity's channel.
    screen = await framed(window, site.url, "bobs", instance)
    await screen.says("E5")
    await screen.button("Menu").tap()
    await screen.button("Play today").tap()
    await screen.shows("A1", "untried")
    daily = (await Store(site).rows("games"))[-1]
    assert (daily.player_0, daily.channel_id) == (bob.id, channel.id)

    for code in ("anns", None):  # One that is spent, and a member who does not consent.
        await (await framed(window, site.url, code)).says("Use the link in the channel")


async def test_a_failed_sign_in_can_be_tried_again_or_made_with_a_typed_code(discord, site, device):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    await site.start()
    link = await link_from(ann, await start(ann, channel))
    screen = await framed(window := await device(), site.url, None)
    await screen.says("Use the link in the channel")
    await screen.type(link)
    await screen.shows("A1", "untried")
    assert await window.page.context.cookies() == []

    discord.activities["i-1"] = channel, [ann]
    screen = await framed(window, site.url, "anns")
    await screen.says("Use the link in the channel")
    discord.grants["anns"] = ann
    await screen.button("Try again").tap()
    await screen.says("Play someone")


@pytest.fixture
async def launch(discord, site):
    """Signs a member in to an instance, without a browser. Returns their page, or None."""
    tabs = []

    async def launch(user, instance):
        discord.grants["code"] = user
        tabs.append(tab := Tab(site.url))
        answer = await tab.sign_in("code", instance=instance)
        if "problem" in answer:
            return None
        await tab.connect(token=answer["token"], ticket=answer["ticket"], instance=instance)
        await tab.do("open", subject=answer["subject"])
        return tab

    discord.portal["flags"] = EMBEDDED
    await site.start()
    yield launch
    for tab in tabs:
        await tab.http.close()


async def test_the_instance_says_where_and_what_is_played(discord, site, launch):
    here, there = (discord.add_guild().add_channel() for _ in range(2))
    ann, bob, cat = map(discord.add_user, ("ann", "bob", "cat"))
    board = await start(ann, here)
    await ann.click(board, "Open board")
    discord.activities |= {f"i-{one.id}": (one, [ann, bob]) for one in (here, there)}

    elsewhere = await launch(ann, f"i-{there.id}")
    assert elsewhere.scene["subject"] == ""
    await elsewhere.do("today")
    assert (await Store(site).rows("games"))[-1].channel_id == there.id

    tab = await launch(ann, f"i-{here.id}")
    assert tab.scene["id"] == control_of(board).subject
    daily = (await ann.slash(here, "seabattle daily")).message
    await ann.click(daily, "Open board")
    assert (await tab.receive())["opens"] == f"g{control_of(daily).subject}"
    assert (await elsewhere.do("ping"))["type"] == "pong"
    assert not any('"launch"' in text for text in elsewhere.received)

    assert (await launch(bob, f"i-{here.id}")).scene["subject"] == ""  # A daily is private.
    assert await launch(cat, f"i-{here.id}") is None  # Discord doesn't list Cat in it.


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_stops_requests(discord, launch):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    discord.activities["i-1"] = channel, [ann]
    discord.fail("POST", "/oauth2/token", status=429)
    assert await launch(ann, "i-1")
    limit = discord.fail("POST", "/oauth2/token", status=429, retry_after=600, times=9)
    assert [await launch(ann, "i-1") for _ in range(3)] == [None] * 3
    assert limit.hits == 1


async def test_anyone_may_frame_the_activity_since_it_ignores_the_cookie(discord, site):
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    await site.start()
    tab = Tab(site.url)
    async with tab.http:
        await tab.follow(await link_from(ann, await start(ann, channel)))
        for query, is_framed in {"": False, QUERY: False, f"{QUERY}i-1": True}.items():
            async with tab.http.get(site.url + query) as answer:
                assert (
                    "frame-ancestors" not in answer.headers["Content-Security-Policy"]
                ) == is_framed
        assert not (await tab.connect(instance="i-1"))["is_signed_in"]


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
