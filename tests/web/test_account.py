"""The tables, a member's settings and their data on the page, and what a guest is kept from."""

import json
from base64 import b64decode

from bot.web.commands import COMMANDS
from bot.web.sockets import CloseCode
from seabattle.members import preferences
from seabattle.members.access import TRUSTED_SECONDS
from tests.support.bot.seasons import fix_puzzles, score
from tests.support.bot.sonar import MONDAY
from tests.support.pages import lead_of, parts, rows_of


def field(scene, name):
    return next(one["value"] for one in parts(scene) if one.get("name") == name)


async def test_a_table_shows_the_members_own_row_and_none_of_those_who_opted_out(world):
    await fix_puzzles(world, days=1)
    for number in range(11):
        await score(world.join(f"p{number}"), 30 + number, 1)
    await score(world.ann, 50, 1)
    await score(world.bob, 20, 1)
    bob = await world.bob.open_home()
    await bob.do("setting", name="listed", on=False)
    tab = await world.ann.open_home("today")
    shown = [(row["place"], row["name"], row["is_own"]) for row in rows_of(tab.scene)]
    assert (shown[0], shown[-1], len(shown)) == (("1", "p0", False), ("12", "ann", True), 11)
    assert [row["name"] for row in rows_of(await tab.press("Next"))] == ["p10", "ann"]

    world.guild.remove_member(world.ann.actor)
    await world.pass_time(TRUSTED_SECONDS + 1)
    for verb, fields in (("open", {"subject": "week"}), ("find-members", {"name": "p"})):
        assert "no longer see" in (await tab.do(verb, **fields))["text"]


async def test_a_seasons_average_is_classics_alone_and_a_sonar_day_says_how_ties_go(world):
    await fix_puzzles(world, days=4)
    await world.go_to("2026-01-04T12:00Z")
    tab = await world.ann.open_home("today")
    assert "quicker" not in str(tab.scene)
    await world.go_to(MONDAY)
    await score(world.ann, 40, 3, 4)
    for player in (world.ann, world.bob):
        await score(player, 18, 5)
    month = await tab.do("open", subject="month")
    assert [row["details"] for row in rows_of(month)] == [
        "3 days · average 40.0 shots (Classic)",
        "1 day",
    ]
    assert "average 40.0" in (await world.ann.slash("leaderboard", board="month")).text
    assert "average" not in (await world.ann.slash("leaderboard", board="week")).text
    assert "quicker time" in str(await tab.do("open", subject="today"))
    assert "quicker time" in (await world.ann.slash("leaderboard", board="today")).text


async def test_settings_are_the_same_on_both_front_ends(world):
    tab = await world.ann.open_home("settings")
    assert (field(tab.scene, "language"), field(tab.scene, "pings")) == ("auto", True)
    for _ in range(2):
        assert field(await tab.do("setting", name="pings", on=False), "pings") is False
    panel = await world.ann.slash("settings")
    assert "Pings: off" in panel.text
    assert (await tab.do("language", code="de"))["code"] is None  # The browser keeps no copy.
    assert (await tab.connect())["language"] == "de"
    await world.ann.select(panel, "fr")
    assert (await tab.connect())["language"] == "fr"


async def test_data_is_downloaded_and_deleted_and_its_owner_can_start_afresh(world):
    await world.ann.start(rules="grid")
    tab, bob = await world.ann.open_home("settings"), await world.bob.open_home()
    await tab.do("setting", name="pings", on=False)
    file = await tab.press("Download my data")
    assert len(json.loads(b64decode(file["content"]))["games"]) == 1
    question = await tab.press("Delete my data")
    await tab.do("challenge", pace="live", rated=True)
    assert "ann" in lead_of(await bob.now())["title"]
    assert await tab.press("Yes, delete", of=question) == CloseCode.SIGNED_OUT
    await world.env.settle()
    assert lead_of(await bob.now())["reason"] == "Start here"
    assert str(world.ann.id) not in str(await world.dump())
    assert not (await tab.connect())["is_signed_in"]
    assert lead_of((await world.ann.open_home()).scene)["reason"] == "Start here"
    assert (await preferences.of(world.context, world.ann.id)).pings


async def test_a_guest_reaches_nothing_of_the_hosts_server(world):
    host = await world.ann.open_home()
    event = (await host.do("open-raid", rule_set="grid"))["subject"]
    link = (await host.do("invite"))["link"]
    guest = world.tab()
    answer = await guest.answer_invitation(link.rpartition("/")[2], "Gil")
    await guest.connect(ticket=answer["ticket"])
    for subject in (event, "events", "raid", "challenge", "someone", "tables", "month", "settings"):
        assert (await guest.do("open", subject=subject))["type"] == "refusal", subject
    assert "Events" not in str(await guest.do("open", subject=""))
    for verb in ("challenge", "accept", "find-members", "audience", "open-raid", "join-hunt"):
        assert not COMMANDS[verb].allows_guests
    assert "As a guest" in (await guest.do("open-raid", rule_set="grid"))["text"]
