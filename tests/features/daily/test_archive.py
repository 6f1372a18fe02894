"""The archive: a calendar of one's own dailies, from which a closed one can be played unranked."""

import pytest

from seabattle.features.daily import puzzles
from tests.support.bot.seasons import fix_puzzles, january, play
from tests.support.bot.sonar import MONDAY, calendar, options_of, sink
from tests.support.bot.world import DAY, set_clock

TABLES = ("scores", "season_points", "streaks", "posts", "traces")
CLOSED = "once it has closed in every time zone"


@pytest.mark.postgres_too
async def test_a_past_day_is_that_days_fleet_and_changes_no_table_or_streak(world):
    ann = world.ann
    await fix_puzzles(world, days=2)
    await play(ann, 41)
    await world.go_to(MONDAY)
    today = (await ann.slash("daily")).game_id
    before = await world.dump(*TABLES)
    month = await calendar(ann)
    assert month.ephemeral
    assert options_of(month) == {
        "2026-01-01": "Classic · 41 shots",
        "2026-01-02": "Classic",
        "2026-01-03": "Sonar",
    }
    first = (await ann.select(month, "2026-01-03")).game_id
    board = await ann.select(month, "2026-01-03")
    assert board.game_id == first
    rules, fleet = await puzzles.fleet_for(world.context, january(3))
    match = await world.match(board)
    assert (match.rules, match.game.fleets[1]) == (rules, fleet)
    assert (await ann.slash("daily")).game_id == today
    result = await sink(ann, board, misses=2)
    assert "19 shots, 2 over par · unranked" in result.text
    assert "Share" not in result.buttons
    for day in ("2026-01-03", "2026-01-01"):
        assert "Perfect" not in (await sink(ann, await ann.select(month, day))).text
    assert await world.dump(*TABLES) == before
    again = options_of(await ann.click(result, "Archive"))
    assert again["2026-01-01"] == "Classic · 41 shots"
    assert again["2026-01-03"] == "Sonar · 19 shots · in the archive"
    assert set(options_of(await calendar(world.bob)).values()) == {"Classic", "Sonar"}


async def test_a_day_opens_only_once_it_has_closed_everywhere(world):
    await fix_puzzles(world, days=5)
    await world.serve_page()
    tab = await world.ann.open_board(await world.ann.start())
    await world.go_to("2026-01-02T13:59:59Z")
    assert options_of(await calendar(world.ann)) == {}
    for day in ("2025-12-31", "2026-01-01", "2026-01-02", "2026-01-03", "9999-12-31"):
        assert CLOSED in (await tab.do("past-daily", day=day))["text"]
    assert len((await world.dump())["puzzles"]) == 5
    await world.pass_time(1)
    assert list(options_of(await calendar(world.ann))) == ["2026-01-01"]
    assert (await tab.do("past-daily", day="2026-01-01"))["is_hunt"]


async def test_a_clock_that_jumps_ahead_reveals_nothing(world):
    await fix_puzzles(world, days=9)
    await set_clock(world, 5 * DAY)
    month = await calendar(world.ann)
    assert "not sure of today's date" in (await world.ann.select(month, "2026-01-01")).text
    await world.pass_time(6 * 60)
    board = await world.ann.select(month, "2026-01-01")
    await set_clock(world, 0)
    assert CLOSED in (await world.ann.type(board, "A1")).text


async def test_the_calendar_turns_by_months_within_the_archive(world):
    await world.go_to("2026-03-10T15:00Z")
    month = await calendar(world.ann)
    assert list(options_of(month))[-1] == "2026-03-09"
    assert list(month.buttons) == ["‹ February 2026"]
    for label in ("‹ February 2026", "‹ January 2026"):
        await world.ann.click(month, label)
    assert len(options_of(month)) == 31
    assert list(month.buttons) == ["February 2026 ›"]
    assert month.files[0][1] == "January 2026. 0 of 31 dailies finished."
