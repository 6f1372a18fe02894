"""A member's profile and their archive, on the page."""

from tests.support.bot.seasons import fix_puzzles, play
from tests.support.bot.sonar import MONDAY
from tests.support.pages import parts, rows_of


def told(scene):
    return "\n".join(line for part in parts(scene, "text") for line in part["lines"])


async def sink(world, tab):
    last = await world.leave_one_shot(tab.scene["id"])
    await tab.do("open", subject=tab.scene["subject"])
    return await tab.fire(last)


async def test_the_page_has_the_same_profile_and_figures_as_discord(world):
    await fix_puzzles(world, days=1)
    await play(ann := world.ann, 41)
    tab, in_discord = await ann.open_home(), await ann.slash("stats")
    (card,) = parts(await tab.press("My stats"), "picture")
    assert card["alt"] == in_discord._message.attachments[0]["description"]
    assert set(tab.labels) == set(in_discord.buttons) - {"Play"}
    assert [row["place"] for row in rows_of(await tab.press("Medals"))][:3] == ["🏅", "🏅", "▫️"]
    figures = told(await tab.press("Daily challenge"))
    assert "best 41 shots" in figures
    assert figures in (await ann.click(in_discord, "Daily challenge")).text
    assert told(await tab.do("open", subject=tab.scene["subject"])) == figures


async def test_anothers_profile_opens_from_a_table_unless_they_are_unlisted_or_unknown(world):
    await fix_puzzles(world, days=1)
    await play(bob := world.bob, 41)
    tab = await world.ann.open_home()
    table = await tab.do("open", subject="month")
    (bobs,) = (row["opens"]["command"]["member"] for row in rows_of(table) if row["name"] == "bob")
    assert "bob: Cadet" in parts(await tab.do("stats-page", member=bobs), "picture")[0]["alt"]
    assert not {"Share", "Archive"} & set(tab.labels)
    assert "no games in this server" in (await tab.do("stats-page", member="12"))["text"]
    await bob.click(await bob.slash("settings"), "Leaderboards: turn off")
    assert (await tab.do("stats-page", member=bobs))["type"] == "refusal"


async def test_a_shared_profile_pings_nobody_and_goes_with_its_members_data(world):
    tab = await (ann := world.ann).open_home()
    await tab.do("open", subject="stats")
    assert world.public() == []
    assert (await tab.press("Share"))["text"].startswith("Posted in #")
    (profile,) = world.public()
    assert ("**ann**" in profile.text, len(profile.files), profile.pings) == (True, 1, [])
    await ann.erase()
    await world.pass_time(120)
    assert not any("ann" in one.text or one.files for one in world.public())


async def test_the_calendar_plays_only_the_days_that_have_closed(world):
    await fix_puzzles(world, days=2)
    await play(world.ann, 41)
    await world.go_to(MONDAY)
    tab = await world.ann.open_home()
    assert any("Sonar (Easy)" in row["about"] for row in rows_of(tab.scene))
    (month,) = parts(await tab.press("Archive"), "calendar")
    assert month["first_weekday"] == 3
    assert [(one["rule_set"], one["shots"], one["is_open"]) for one in month["days"]] == [
        ("classic", 41, True),
        ("classic", None, True),
        ("sonar", None, True),
        ("classic", None, False),
        ("sonar", None, False),
    ]
    assert "closed in every time zone" in (await tab.do(**month["days"][3]["command"]))["text"]
    assert (await tab.do(**month["days"][2]["command"]))["waters"][1]["counts"]
    assert "unranked" in " ".join((await sink(world, tab))["result"])
    replayed = parts(await tab.press("Archive"), "calendar")[0]["days"][2]
    assert (replayed["shots"], replayed["is_ranked"], replayed["made_par"]) == (17, False, True)
    assert parts(await tab.do("open", subject="archive99990101"), "calendar")[0]["days"][0]["shots"]
