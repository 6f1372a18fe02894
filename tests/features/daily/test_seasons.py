"""Points, the tables of weeks and months, and their crownings."""

from io import BytesIO

import pytest
from PIL import Image

from seabattle.hosting.installation import Installation
from tests.support.bot.seasons import ADMIN, TICK, all_but_finish, fix_puzzles, play, score, table
from tests.support.bot.world import DAY, HOUR, running_world

CHAMPION, WINNER = "🏆 January 2026: ", "🥇 Last week: "


@pytest.fixture
async def world(world):
    await fix_puzzles(world)
    return world


def posts_with(world, text):
    return [post for post in world.public() if text in post.text]


async def post_from(world, moment, time="9:00", **options):
    await world.go_to(moment)
    await world.admin.slash(f"{ADMIN} daily", time=time, **options)


async def test_the_result_shows_the_points_won_and_leads_to_the_months_table(world):
    await score(world.ann, 38, 1)
    await score(world.bob, 30, 1, 2)
    await world.go_to("2026-01-02T12:00Z")
    result = await play(world.ann, 35)
    assert "Place **2** of 2 · ⭐ 33 points" in result.text
    page = await world.ann.click(result, "Month's table")
    assert page.ephemeral
    assert "ann: place 2 of 2" in page.text
    assert "63 points" in page.text


async def test_a_daily_earns_from_one_to_forty_points(world):
    for player, shots in ((world.ann, 22), (world.bob, 39), (world.cat, 88)):
        await score(player, shots, 1)
    assert [row.split(" · ")[:2] for row in await table(world.ann)] == [
        ["1. ann", "40 points"],
        ["2. bob", "29 points"],
        ["3. cat", "1 point"],
    ]


async def test_a_month_counts_the_best_twenty_days_and_a_week_the_best_five(world):
    await world.go_to("2026-01-25T12:00Z")
    await score(world.ann, 58, *range(1, 5), 19, 20)
    await score(world.ann, 38, *range(5, 19), *range(21, 26))
    await score(world.bob, 88, *range(1, 26))
    assert await table(world.ann) == [
        "1. ann · 580 points",
        "2. bob · 20 points",
    ]
    assert [row.split(" · ")[1] for row in await table(world.ann, "week")] == [
        "150 points",
        "5 points",
    ]


async def test_outside_a_server_a_daily_earns_no_points(world):
    result = await play(world.ann.at(world.group_chat()), 30)
    assert "All sunk" in result.text
    assert "point" not in result.text
    assert (await world.dump())["season_points"] == []


@pytest.mark.postgres_too
async def test_the_first_post_of_a_week_or_month_crowns_the_last_one_once(world):
    await score(world.ann, 30, 26, 27)
    await score(world.bob, 34, 5, 26, 27)
    await score(world.cat, 40, 27)
    await post_from(world, "2026-01-31T08:00Z")
    for _ in range(4):
        await world.pass_time(HOUR)
        await world.restart(5)
        await world.pass_time(23 * HOUR - 5)
    _, first_of_month, monday, _ = world.public()
    assert [post.id for post in posts_with(world, CHAMPION)] == [first_of_month.id]
    assert f"{CHAMPION}**bob** · 102 points" in first_of_month.text
    ((picture, alt),) = first_of_month.files
    assert Image.open(BytesIO(picture)).width == 720
    assert "Place 1: bob, with 102 points" in alt
    assert f"{WINNER}**ann** · 76 points" in monday.text
    assert "podium" not in monday.files[0][1]
    assert len(posts_with(world, WINNER)) == 1
    assert not any(post.pings for post in world.public())
    assert list(monday.buttons) == ["Play today", "Today's table", "Last week's table"]
    assert "Nobody" in (await world.cat.click(first_of_month, "Today's table")).text
    page = await world.cat.click(first_of_month, "Table: January 2026")
    assert page.ephemeral
    assert "**bob** 👑" in page.text


async def test_a_crowning_missed_in_downtime_goes_on_the_next_post(world):
    await score(world.ann, 30, 31)
    await post_from(world, "2026-01-31T10:00Z")
    await world.restart(3 * DAY)
    await world.pass_time(TICK)
    await world.pass_time(DAY)
    first, second = world.public()
    assert CHAMPION in first.text
    assert WINNER in first.text
    assert "🏆" not in second.text


async def test_a_season_that_nobody_played_is_not_crowned(world):
    await post_from(world, "2026-02-01T08:00Z")
    await world.pass_time(HOUR)
    (post,) = world.public()
    assert "🏆" not in post.text
    assert list(post.buttons) == ["Play today", "Today's table"]


@pytest.mark.parametrize("is_down_at_the_close", [False, True])
@pytest.mark.postgres_too
async def test_an_early_post_waits_for_games_finished_within_the_grace(world, is_down_at_the_close):
    await score(world.bob, 35, 30)
    await post_from(world, "2026-01-31T14:00Z", "0:30", timezone="Tokyo")
    board, last = await all_but_finish(world.ann, 30)
    await world.go_to("2026-01-31T15:30Z")
    (post,) = world.public()
    assert "January 2026 is decided" in post.text
    assert CHAMPION not in post.text
    await world.go_to("2026-01-31T16:58Z")
    await world.ann.type(board, last)
    await world.pass_time(60)
    assert CHAMPION not in post.text
    assert "ann" not in post.text
    await (world.restart(HOUR) if is_down_at_the_close else world.pass_time(60))
    await world.pass_time(TICK)
    assert f"{CHAMPION}**ann** · 38 points" in post.text
    assert "is decided" not in post.text
    assert "podium" in post.files[0][1]
    await world.pass_time(DAY)
    assert len(posts_with(world, CHAMPION)) == 1


async def test_a_score_from_a_later_time_zone_does_not_unseat_a_champion(world):
    guild, channel = await world.server()
    await world.manager(guild, channel).slash(f"{ADMIN} daily", timezone="Honolulu")
    abroad = world.join(world.ann, guild, channel)
    await score(world.bob, 35, 30)
    await post_from(world, "2026-01-31T23:00Z", "3:00")
    _, last = await all_but_finish(world.ann, 30)
    board = await abroad.slash("daily")
    await world.go_to("2026-02-01T03:00Z")
    assert "Place **1** of 1 · ⭐ 38 points" in (await abroad.type(board, last)).text
    await world.pass_time(60)
    (post,) = posts_with(world, CHAMPION)
    assert f"{CHAMPION}**bob**" in post.text
    assert "ann" not in post.text


async def test_a_restore_from_before_a_crowning_does_not_repeat_it(tmp_path, errors):
    installation = Installation(tmp_path)
    async with running_world(installation) as world:
        await fix_puzzles(world)
        await score(world.ann, 30, 31)
        await post_from(world, "2026-02-01T08:00Z")
        await world.pass_time(60)
        await installation.back_up(backup := tmp_path / "backup")
        await world.go_to("2026-02-01T09:00Z")
        await world.go_to("2026-02-02T08:00Z")
        await world.restart(
            while_down=lambda: installation.restore(backup, world.env.now(), replace=True)
        )
        await world.pass_time(2 * HOUR)
        assert [CHAMPION in post.text for post in world.public()] == [True, False]


async def test_members_who_are_level_share_the_title_and_the_post_still_fits(world):
    players = [world.join("odd", nick=f"{number}" + "*" * 30) for number in range(12)]
    for player in players:
        await score(player, 30, 31)
    await post_from(world, "2026-02-02T08:00Z")
    for player in players:
        await score(player, 30, 32, 33)
    await world.pass_time(HOUR)
    (post,) = world.public()
    assert post.text.count(CHAMPION) == post.text.count(WINNER) > 0
    assert "+10**" in post.text
    assert post.text.endswith("Server streak: 3 days")
    assert "1 month won" in (await players[-1].summary()).text


async def test_any_past_month_can_be_reopened(world):
    await score(world.ann, 30, 10)
    await score(world.bob, 30, 40)
    await world.go_to("2026-03-05T12:00Z")
    offered = await world.cat.suggestions("", "seabattle leaderboard", "season")
    assert offered == ["2026-02", "2026-01"]
    for typed in ("2026-01", "January", "1/2026"):
        page = await world.cat.slash("leaderboard", season=typed)
        assert "January 2026" in page.text
        assert "**ann** 👑" in page.text
        assert "bob" not in page.text
    await world.cat.actor.select(
        page, ["month.2026-02-01"], custom_id=page.components[1]["components"][0]["custom_id"]
    )
    assert "February 2026" in page.text
    assert "**bob** 👑" in page.text
    assert "Nobody scored" in (await world.cat.slash("leaderboard", season="2025-06")).text
    for typed, why in (("2026-04", "not begun"), ("soon", "can't read"), ("13", "can't read")):
        refusal = await world.cat.slash("leaderboard", season=typed)
        assert refusal.ephemeral
        assert why in refusal.text


async def test_stats_show_titles_once_their_seasons_have_closed(world):
    await score(world.ann, 30, 5, 12)
    await score(world.bob, 29, 12)
    await world.go_to("2026-02-01T01:59Z")
    stats = await world.ann.summary()
    assert "1 week won" in stats.text
    assert "month won" not in stats.text
    await world.pass_time(60)
    stats = await world.bob.summary(player=world.ann.actor)
    assert "1 month won · January 2026" in stats.text
    assert "Titles" not in (await world.join(world.ann, *await world.server()).summary()).text
