"""The daily and Sonar on the page: par, the result, sharing, the reminder and hints."""

import pytest

from tests.support.bot.seasons import ADMIN, PAR, all_but_finish, fix_puzzles
from tests.support.bot.world import HOUR


async def finished(player, shots=20):
    board, last = await all_but_finish(player, shots)
    tab = await player.open_board(board)
    assert tab.scene["tally"] == {"Shots": str(shots - 1), "Par": str(PAR), "Misses": "3"}
    await tab.fire(last)
    return tab


async def test_a_result_counts_down_to_the_servers_midnight_and_then_offers_the_new_fleet(world):
    await fix_puzzles(world, 4)
    await world.admin.slash(f"{ADMIN} daily", timezone="Asia/Tokyo")
    await world.go_to("2026-01-02T13:00Z")
    tab = await finished(world.ann)
    clock = tab.scene["clock"]
    assert clock["label"] == "Next fleet in"
    assert 2 * HOUR - 60 < clock["seconds"] <= 2 * HOUR
    assert tab.labels == ["Share", "Remind me", "Month's table", "Archive", "Review"]
    result = tab.scene
    assert (await tab.press("Month's table"))["title"] == "Leaderboards"
    await world.go_to("2026-01-02T15:01Z")
    tab = await world.ann.open_board(await world.ann.slash("new"))
    assert "label" not in (await tab.do("open", subject=result["subject"]))["clock"]
    assert (await tab.press("Play today"))["title"] == "Sea Battle daily #3"


async def test_a_result_is_copied_or_posted_once_from_either_front_end(world):
    await fix_puzzles(world, 2)
    tab = await finished(ann := world.join("*ann*"))
    box = await tab.press("Share")
    heading, *grid = box["link"].split("\n")
    assert heading == f"*ann* · Sea Battle #1 · 20 shots, {PAR - 20} under par"
    assert len(grid) == 5
    assert world.public() == []

    label = f"Post in #{world.channel.name}"
    assert (await tab.press(label, of=box))["text"] == f"Posted in #{world.channel.name}."
    assert "already" in (await tab.press(label, of=box))["text"]
    (post,) = world.public()
    assert post.text.split("\n") == [heading.replace("*ann*", r"**\*ann\***"), *grid]
    assert (await tab.press("Share"))["buttons"] == []
    assert "Share" not in (await ann.slash("daily")).enabled

    await tab.do("erase-yes")
    await world.pass_time(10)
    assert "ann" not in world.public()[0].text


async def test_only_a_win_of_ones_own_can_be_shared(world):
    await fix_puzzles(world, 2)
    won = (await finished(world.ann)).scene["id"]
    tab = await world.bob.open_board(await world.bob.slash("daily"))
    for verb in ("share", "post"):
        assert "whole fleet is sunk" in (await tab.do(verb, game=tab.scene["id"]))["text"]
        assert (await tab.do(verb, game=won))["type"] == "refusal"
    assert world.public() == []


async def test_the_reminder_is_turned_on_from_a_result(world):
    await fix_puzzles(world, 2)
    await world.admin.slash(f"{ADMIN} daily")
    tab = await finished(world.ann)
    (told,) = (await tab.press("Remind me"))["remarks"]
    assert told.endswith(f"I will ping you in #{world.channel.name}.")
    assert "Remind me" not in tab.labels
    assert "Stop reminding me" in (await world.ann.slash("settings")).buttons


async def test_a_sonar_hint_says_nothing_of_the_other_squares(world):
    tab = await world.ann.open_board(await world.ann.slash("new"))
    assert (await tab.do("sonar"))["is_lesson"]
    hint = await tab.press("Hint")
    assert "is certainly a ship" in hint["text"]
    assert hint["heat"]["chances"] == []
    await tab.do("fire", game=tab.scene["id"], seen=0, squares=hint["heat"]["best"])
    assert not tab.scene["is_lesson"]
    assert tab.scene["tally"]["Misses"] == "0"


@pytest.mark.parametrize("how", ["waiting", "firing", "typing"])
async def test_an_attempt_whose_time_is_up_shows_an_ending_and_offers_the_new_fleet(world, how):
    await fix_puzzles(world, 3)
    tab = await world.ann.open_board(await world.ann.slash("daily"))
    await tab.fire("A1")
    await world.go_to("2026-01-02T02:01Z")
    if how == "waiting":
        await tab.now()
        await tab.receive(2)
    else:
        await (tab.fire if how == "firing" else tab.type)("B2")
    assert (tab.scene["step"], tab.seen, tab.labels) == ("over", 1, ["Play today"])
    assert "Time ran out" in tab.scene["result"][0]
    assert tab.scene["waters"][1]["ships"] == []
    assert (await tab.press("Play today"))["title"] == "Sea Battle daily #2"
