"""The page's home: what it leads with, and how it keeps up by itself."""

import io

from PIL import Image

from tests.support.bot.events import wait
from tests.support.bot.seasons import play
from tests.support.bot.world import DAY, water
from tests.support.pages import lead_of, parts, rows_of

WAYS = ["Resume", "Play today", "Play the computer", "Play someone", "Events"]


async def pushed(world, tab):
    """The scene that a page has, without its asking for one."""
    await world.env.settle()
    await tab.now()
    return await tab.now()


def open_now(scene):
    return [row["label"] for row in rows_of(scene, "Open now")]


async def test_a_challenge_a_turn_and_an_event_each_appear_and_go_by_themselves(world):
    tab = await world.ann.open_home()
    assert (lead_of(tab.scene)["reason"], tab.labels[1:6]) == ("Start here", WAYS)

    board = await world.bob.challenge(opponent=world.ann.actor, rules="grid", extra_shot=False)
    assert lead_of(await pushed(world, tab))["reason"] == "You are challenged!"
    await world.ann.click(board, "Accept")
    for _ in range(2):
        match = await world.match(board)
        is_due = match.players[match.game.turn] == world.ann.id
        assert (lead_of(await pushed(world, tab))["reason"] == "Your turn") == is_due
        gunner = world.ann if is_due else world.bob
        await gunner.fire(board, water(match, 1 - match.game.turn)[0])
    await world.ann.resign(board)

    offer = await world.cat.challenge()
    assert lead_of(await pushed(world, tab))["title"] == "cat's open challenge"
    await world.cat.click(offer, "Withdraw")
    post = await world.bob.slash("tournament")
    assert "Tournament" in lead_of(await pushed(world, tab))["title"]
    await world.ann.click(post, "Join")
    await wait(world, 2.5)
    assert "Tournament" not in lead_of(await pushed(world, tab))["title"]
    await world.bob.click(await world.bob.click(post, "Call off"), "Yes, call it off")
    assert open_now(await pushed(world, tab)) == []


async def test_it_is_live_after_a_restart_and_lists_only_events_that_the_member_can_see(world):
    tab = await world.ann.open_home()
    await world.restart()
    await tab.connect()
    await tab.do("open", subject="")
    other, hidden = (world.guild.create_text_channel(name) for name in ("games", "staff"))
    await world.restrict(world.ann, hidden, view_channel=False)
    await world.bob.at(other).slash("raid")
    await world.bob.at(hidden).slash("hunt")
    (row,) = rows_of(await pushed(world, tab), "Open now")
    assert (row["label"], row["about"]) == ("Raid", "Classic · #games")
    (hunt,) = (one for one in (await world.dump())["events"] if one["kind"] == "hunt")
    assert (await tab.do("join-hunt", event=hunt["id"]))["type"] == "refusal"
    assert (await tab.do("open", subject=f"e{hunt['id']}"))["type"] == "refusal"
    assert (await tab.do("new-hunt", event=hunt["id"]))["type"] == "refusal"


async def test_a_home_left_open_drops_a_closed_hunt_and_offers_the_next_days_fleet(world):
    await play(world.ann, 40)
    await world.bob.slash("hunt")
    tab = await world.ann.open_home()
    assert open_now(tab.scene) == ["Open hunt"]
    await world.pass_time(601)
    await wait(world, 5)
    assert lead_of(await pushed(world, tab))["reason"] == "Another battle?"
    await world.pass_time(DAY)
    assert lead_of(await pushed(world, tab))["reason"] == "Keep your streak going"


async def test_a_home_left_open_follows_a_change_of_the_servers_time_zone(world):
    await world.go_to("2026-01-01T20:00Z")
    await play(world.ann, 40)
    tab = await world.ann.open_home()
    assert lead_of(tab.scene)["reason"] == "Another battle?"
    await world.admin.slash("seabattle-admin daily", timezone="Asia/Tokyo")
    assert lead_of(await pushed(world, tab))["reason"] == "Keep your streak going"


async def test_the_help_has_every_key_that_the_bar_lists(world):
    (keys,) = parts((await world.ann.open_home("help")).scene, "text", "Keys")
    assert [line.split()[1] for line in keys["lines"]] == ["aim,", "Sonar,", "setup,"]


async def test_a_game_that_the_home_has_just_listed_is_no_news_on_the_next_screen(world):
    await world.bob.challenge(opponent=world.ann.actor)
    tab = await world.ann.open_home()
    await tab.press("Events")
    assert not (await tab.receive())["is_news"]
    await world.cat.challenge(opponent=world.ann.actor)
    assert (await tab.receive())["is_news"]


async def test_the_manifest_names_the_game_and_icons_of_the_sizes_that_it_says(world):
    tab = world.tab()
    html = await (await tab.http.get(tab.url)).text()
    assert '<link rel="manifest" href="/manifest.json">' in html
    manifest = await (await tab.http.get(tab.url / "manifest.json")).json(content_type=None)
    assert (manifest["name"], manifest["display"]) == ("Sea Battle", "standalone")
    sizes = {one["src"]: one["sizes"] for one in manifest["icons"]}
    assert set(sizes.values()) == {"192x192", "512x512"}
    for source, size in (sizes | {"icon-180.png": "180x180"}).items():
        image = Image.open(io.BytesIO(await (await tab.http.get(tab.url / source)).read()))
        assert "{}x{}".format(*image.size) == size
