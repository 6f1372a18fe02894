import re
from datetime import datetime

import pytest

from seabattle.engine import MAX_FLEET_TEXT, format_fleet, parse_fleet

DAILY, CHECK = "seabattle-admin daily", "seabattle-admin check"
FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"


def stamp(moment):
    return f"<t:{datetime.fromisoformat(moment).timestamp():.0f}:F>"


async def draft(world, panel):
    return format_fleet((await world.match(panel)).game.fleets[0])


async def form_on(player, panel):
    """The labelled text box that the panel's Type button opens."""
    (box,) = (await player.actor.click(panel, label="Type")).modal["components"]
    return box["component"] | box


async def zones_offered(world, text):
    return await world.admin.actor.autocomplete(world.channel, DAILY, "timezone", text)


async def test_the_suggestion_for_an_offset_shows_its_time_and_posts_at_its_hour(world):
    await world.go_to("2026-01-02T03:00Z")
    (choice,) = await zones_offered(world, "GMT+2")
    assert choice["name"].split() == ["UTC+2", "·", "5:00", "AM"]
    answer = await world.admin.slash(DAILY, time="9:00", timezone=choice["value"])
    for text in (answer.text, (await world.admin.slash(CHECK)).text):
        assert "`UTC+2`" in text
        assert "Etc" not in text
        assert stamp("2026-01-02T07:00Z") in text
    await world.go_to("2026-01-02T06:59Z")
    assert world.public() == []
    await world.go_to("2026-01-02T07:00Z")
    assert len(world.public()) == 1


@pytest.mark.parametrize(
    ("time", "zone", "posted"),
    [
        ("9am", "EST", "13:00"),
        ("２０：００", "UTC+05:30", "14:30"),
        ("12 noon", "São Paulo", "15:00"),
    ],
)
async def test_typed_times_and_zones_set_the_post(world, time, zone, posted):
    await world.go_to("2026-07-01T05:00Z")
    answer = await world.admin.slash(DAILY, time=time, timezone=zone)
    assert stamp(f"2026-07-01T{posted}Z") in answer.text
    await world.go_to(f"2026-07-01T{posted}Z")
    assert len(world.public()) == 1
    assert (await world.ann.slash("daily")).files


async def test_a_zone_stored_with_its_sign_reversed_is_shown_the_right_way_round(world):
    await world.go_to("2026-01-02T03:00Z")
    await world.admin.slash(DAILY, timezone="Etc/GMT+2")
    assert (await world.dump())["servers"][0]["timezone"] == "Etc/GMT+2"
    text = (await world.admin.slash(CHECK)).text
    assert "`UTC-2`" in text
    assert "Etc" not in text
    assert stamp("2026-01-02T11:00Z") in text


async def test_an_ambiguous_zone_is_asked_about_and_changes_nothing(world):
    answer = await world.admin.slash(DAILY, timezone="IST")
    assert all(country in answer.text for country in ("India", "Ireland", "Israel"))
    assert "is off" in (await world.admin.slash(CHECK)).text
    for text in ("", "gmt", "etc", "etc/gmt+", "+"):
        assert "Etc" not in str(await zones_offered(world, text))


async def test_the_form_shows_an_example_and_takes_directions(world):
    panel = await world.ann.slash("new")
    form = await form_on(world.ann, panel)
    assert "A1-A4" in form["description"]
    assert "A1 down" in form["description"]
    assert len(form["description"]) <= 100
    assert len(form["label"]) <= 45
    await world.ann.type(panel, "A1 V, C1 H, C3 V, E3 H, J9 V")
    assert await draft(world, panel) == FLEET


async def test_a_refused_fleet_is_there_to_correct_even_after_a_restart(world):
    panel = await world.ann.slash("new")
    before, typed = await draft(world, panel), FLEET.replace("J10", "J11")
    assert "no row 11" in (await world.ann.type(panel, typed)).text
    await world.restart()
    assert (await form_on(world.ann, panel))["value"] == typed
    assert await draft(world, panel) == before
    assert world.public() == []
    await world.ann.type(panel, FLEET.lower())
    assert "no row 11" not in panel.text
    assert (await form_on(world.ann, panel))["value"] == FLEET


async def test_a_fleet_typed_on_an_outdated_panel_is_kept(world):
    old = await world.ann.slash("new")
    form = await world.ann.actor.click(old, label="Type")
    await world.ann.click(await world.ann.slash("fleet"), "Shuffle")
    await world.ann.actor.submit_modal(form, {"text": FLEET})
    assert "changed on another one" in old.text
    assert (await form_on(world.ann, old))["value"] == FLEET


async def test_refused_text_stays_text_however_long(world):
    panel = await world.ann.slash("new")
    typed = "``` @everyone **".ljust(MAX_FLEET_TEXT, "`")
    await world.ann.type(panel, typed)
    assert panel.text.count("`") == 6
    assert panel.pings == []
    assert (await form_on(world.ann, panel))["value"] == typed.replace("`", "'")


async def test_a_pasted_read_out_places_the_fleet(world):
    panel = await world.ann.slash("new")
    dealt, read_out = await draft(world, panel), panel.files[0][1]
    await world.ann.click(panel, "Shuffle")
    await world.ann.type(panel, read_out)
    assert await draft(world, panel) == dealt


async def test_the_fleet_that_opens_the_fair_play_hash_can_be_read(world):
    board = await world.ann.start()
    game_id = board.game_id
    await world.ann.win(board)
    match = await world.match(game_id)
    (shown,) = re.findall(r"printf ('.*')", (await world.ann.page("review", "Fair play")).text)
    assert parse_fleet(shown, match.rules) == match.game.fleets[1]


async def test_shots_are_read_and_suggested_from_any_keyboard(world):
    board = await world.ann.start()
    assert await world.ann.suggestions("ｂ４") == ["B4"]
    assert await world.ann.suggestions("с5") == ["C5"]
    assert "Latin letters" in (await world.ann.type(board, "В4")).text
    assert "plain digits" in (await world.ann.type(board, "A²")).text
    assert "afloat" in (await world.ann.type(board, "ｓｔａｔｕｓ")).text
    await world.ann.type(board, "ｂ４")
    await world.ann.slash("fire", square="с5")
    shots = (await world.match(board)).game.target_of(0).shots
    assert [str(shot.square) for shot in shots] == ["B4", "C5"]
