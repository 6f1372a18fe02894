"""Sonar as the daily: its days, its points and tables, and what stays apart from Classic."""

import csv
import io

import pytest

from bot.runtime.settings import BadSetting, load_settings
from seabattle.features.daily import puzzles
from tests.support.bot.seasons import ADMIN, fix_puzzles, january, play, table
from tests.support.bot.secrecy import seen_by, transcripts
from tests.support.bot.sonar import MONDAY, sink
from tests.support.bot.world import MINUTE
from tests.support.sonar_solver import EVERY_REASON, LINES_ONLY, SHIPS_TOO, is_solved_by


async def test_three_days_a_week_are_sonars_that_get_harder(context):
    week = [await puzzles.fleet_for(context, january(day)) for day in range(5, 12)]
    assert [rules.rule_set[0] for rules, _ in week] == list("scsccsc")
    for (_, fleet), skill in zip(
        (week[0], week[2], week[5]), (LINES_ONLY, SHIPS_TOO, EVERY_REASON), strict=True
    ):
        assert is_solved_by(fleet, skill)
        assert skill == LINES_ONLY or not is_solved_by(fleet, skill - 1)
    assert (await puzzles.puzzle_for(context, january(5))).par == 17


async def test_a_date_keeps_its_daily_when_the_days_change(context):
    before = [await puzzles.fleet_for(context, january(day)) for day in (5, 6)]
    puzzles.SONAR_DAYS.set(context, frozenset({1}))
    assert [await puzzles.fleet_for(context, january(day)) for day in (5, 6)] == before
    later = [await puzzles.puzzle_for(context, january(day)) for day in (12, 13)]
    assert [one.is_sonar for one in later] == [False, True]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("", {0, 2, 5}),
        ("none", set()),
        (" None ", set()),
        ("tue,sun", {1, 6}),
        ("Monday, FRI  fri", {0, 4}),
        ("mon,none", None),
        ("mon-fri", None),
        ("1,3", None),
        (",", None),
    ],
)
def test_the_setting_takes_days_or_none(text, days, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SEABATTLE_SONAR_DAYS", text)
    if days is None:
        with pytest.raises(BadSetting, match=r"SEABATTLE_SONAR_DAYS: .* mon,wed,sat, or none"):
            load_settings()
    else:
        assert load_settings().sonar_days == days


@pytest.mark.postgres_too
async def test_a_sonar_day_has_its_own_points_and_is_kept_apart_from_classic(world):
    ann, bob, cat, admin = world.ann, world.bob, world.cat, world.admin
    await fix_puzzles(world, days=4)
    await world.go_to("2026-01-04T12:00Z")
    await play(ann, 20)
    await admin.slash(f"{ADMIN} daily", time="9:00")
    await world.go_to(MONDAY)
    slow = await bob.slash("daily")
    assert "Sonar" in slow.text
    assert "Hint" not in slow.buttons
    await world.pass_time(MINUTE)
    assert "Place **1** of 1" in (await sink(bob, slow)).text
    quick = await sink(ann, await ann.slash("daily"))
    for told in ("17 shots, level par", "Place **1** of 2", "40 points", "Streak: 2 days"):
        assert told in quick.text
    assert "31 points" in (await sink(cat, await cat.slash("daily"), misses=3)).text
    assert [row.split()[:2] for row in await table(ann, "today")] == [
        ["1.", "ann"],
        ["2.", "bob"],
        ["3.", "cat"],
    ]
    await world.pass_time(MINUTE)
    assert "Sonar (Easy) · par 17" in world.public()[0].text
    assert "`1.` ann · 17 shots" in world.public()[0].text
    assert "Sonar" in (await ann.click(quick, "Share")).text

    assert "1 day finished · best 20 shots" in (await ann.page("stats", "Daily challenge")).text
    assert "1 day finished · best 17 shots" in (await ann.page("stats", "Sonar")).text
    suspects = await admin.slash(f"{ADMIN} strike")
    assert "1 daily in this server's tables took 21 shots or fewer" in suspects.text
    assert "17 shots" not in suspects.text
    export = await admin.slash(f"{ADMIN} export")
    files = {
        one["filename"]: list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
        for one in export._message.attachments
        if one["filename"].endswith(".csv") and (data := world.env.backend.cdn.get(one["url"]))
    }
    month = files["months.csv"][0]
    figures = [month[name] for name in ("points", "days", "shots", "sonar_days", "sonar_shots")]
    assert figures == ["80", "2", "20", "1", "17"]
    assert [(row["rules"], row["points"]) for row in files["dailies.csv"]][2:] == [
        ("sonar", "31"),
        ("classic", "40"),
    ]


async def test_nothing_public_depends_on_a_sonars_counts(tmp_path):
    async def script(world, fleet):
        async with world.context.database.write() as connection:
            await puzzles.add_puzzle(
                connection, january(1), puzzles.StoredPuzzle(fleet, 17, "sonar")
            )
        await world.admin.slash(f"{ADMIN} daily", time="1:00")
        await world.pass_time(61 * MINUTE)
        await world.ann.slash("daily")
        await world.pass_time(MINUTE)
        assert "Sonar" in world.public()[-1].text
        yield seen_by(world, world.bob)
        yield seen_by(world, world.ann)

    one, other = await transcripts(tmp_path, script)
    assert one[0] == other[0]
    assert one[1] != other[1]
