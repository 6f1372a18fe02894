from datetime import date

import pytest

from seabattle.features.daily import puzzles
from seabattle.hosting.installation import Installation
from tests.support.bot.world import DAY, running_world, water


async def play(player, misses=0):
    board = await player.slash("daily")
    await player.win(board, misses)
    return board


async def test_everyone_hunts_one_fleet_and_equal_scores_share_a_place(world):
    ann = await play(world.ann, misses=2)
    assert ann.ephemeral
    assert "daily #1" in ann.text
    assert "19 shots" in ann.text
    assert "under par" in ann.text
    assert "Streak: 1 day" in ann.text
    assert "Place **1** of 2" in (await play(world.bob, misses=2)).text
    assert "Place **3** of 3" in (await play(world.cat, misses=3)).text
    assert len({row["fleet_1"] for row in (await world.dump())["games"]}) == 1
    assert world.public() == []
    shared = await world.ann.click(ann, "Share")
    assert not shared.ephemeral
    assert not shared.files
    assert "Share" not in ann.enabled
    assert shared.text.split("\n", 1)[1].startswith("💧💧🔥🔥🔥🔥💥")
    assert (await world.ann.click(ann, "Review")).ephemeral
    today = (await world.ann.slash("leaderboard", board="today")).text
    assert "`1.` **ann**" in today
    assert "`1.` **bob**" in today
    assert "`3.` **cat**" in today
    stats = await world.ann.page("stats", "Daily challenge")
    assert "best 19 shots" in stats.text
    assert "daily scores" in stats.files[0][1]


async def test_one_attempt_is_resumed_anywhere_and_blocks_nothing(world):
    ann, abroad = world.ann, world.join(world.ann, *await world.server())
    board = await ann.slash("daily")
    assert "Hint" not in board.buttons
    assert "against the computer" in (await ann.slash("hint")).text
    await ann.fire(board, "A1")
    await world.restart()
    assert "1 shot · closes" in (await abroad.slash("daily")).text
    await ann.start()
    assert not (await ann.slash("fire", square="B2")).ephemeral
    reached = await abroad.click(await abroad.slash("fire", square="B2"), "Fire B2 in 1")
    assert reached.ephemeral
    assert "2 shots · closes" in reached.text
    await abroad.win(reached)
    assert "All sunk" in (await ann.slash("daily")).text
    for player in (ann, abroad):
        assert "`1.` **ann**" in (await player.slash("leaderboard", board="today")).text


async def test_an_attempt_can_be_finished_after_midnight_only_within_the_grace(world):
    await world.go_to("2026-01-01T23:50Z")
    await world.ann.slash("daily")
    late = await world.bob.slash("daily")
    await world.go_to("2026-01-02T01:55Z")
    assert "Play today" in (await world.ann.slash("daily")).buttons
    finished = await play(world.ann)
    assert "daily #1" in finished.text
    assert "daily #2" in (await world.ann.click(finished, "Play today")).text
    await world.go_to("2026-01-02T02:00Z")
    assert "Time is up" in (await world.bob.click(late, "A")).text
    assert "daily #2" in (await world.bob.slash("daily")).text
    await world.pass_time(DAY)
    await world.bob.click(late, "A")
    assert "Time ran out" in late.text
    assert not late.files


@pytest.mark.postgres_too
async def test_a_streak_breaks_as_soon_as_a_day_has_been_missed(world):
    for _ in range(2):
        await play(world.ann)
        await world.pass_time(DAY)
    assert "Streak 2 · best streak 2" in (await world.ann.summary()).text
    assert "2 days" in (await world.ann.slash("leaderboard", board="streaks")).text
    await world.pass_time(DAY)
    assert "Streak 0 · best streak 2" in (await world.ann.summary()).text
    assert "Nobody" in (await world.ann.slash("leaderboard", board="streaks")).text
    assert "Streak: 1 day · best 2" in (await play(world.ann)).text


async def test_the_fleet_depends_on_the_installations_secret_and_is_kept(
    tmp_path, errors, monkeypatch
):
    day, fleets = date(2026, 1, 1), []
    for seed in (1, 2):
        async with running_world(Installation(tmp_path / str(seed)), seed) as world:
            fleets.append(await puzzles.fleet_for(world.context, day))
    assert fleets[0] != fleets[1]
    monkeypatch.setattr(puzzles, "random_fleet", lambda *_: fleets[1])
    async with running_world(Installation(tmp_path / "1"), seed=3) as world:
        assert await puzzles.fleet_for(world.context, day) == fleets[0]


async def test_a_week_over_two_servers_in_different_zones(world):
    tokyo, (guild, angeles) = world.channel, await world.server()
    ann, bob = world.ann, world.join("dee", guild, angeles)
    await world.go_to("2026-01-04T20:00Z")
    await world.admin.slash("seabattle-admin daily", time="9am", timezone="tokyo")
    await world.manager(guild, angeles).slash(
        "seabattle-admin daily", time="09.00", timezone="america/los_angeles"
    )
    for day in range(5, 12):
        fleets = []
        for hour, channel, player in ((0, tokyo, ann), (17, angeles, bob)):
            await world.go_to(f"2026-01-{day:02}T{hour:02}:00:01Z")
            posts = world.public(channel)
            assert len(posts) == day - 4
            assert f"daily #{day}" in posts[-1].text
            assert (f"👑 Yesterday: {player.actor.name}" in posts[-1].text) == (day > 5)
            board = await player.click(posts[0], "Play today")
            fleets.append((await world.match(board)).game.fleets[1])
            await player.win(board)
            assert f"daily #{day}" in board.text
            assert f"Streak: {day - 4} day" in board.text
            await world.pass_time(31)
            assert f"`1.` {player.actor.name} · 17 shots" in posts[-1].text
            assert f"Server streak: {day - 4} day" in posts[-1].text
        assert fleets[0] == fleets[1]
    assert len({row["fleet_1"] for row in (await world.dump())["games"]}) == 7
    assert "**dee** · 200 points" in (await bob.slash("leaderboard", board="week")).text
    # In Tokyo it is Monday already.
    assert "Nobody" in (await ann.slash("leaderboard", board="week")).text
    assert "**ann** · 280 points" in (await ann.slash("leaderboard", board="month")).text


async def test_a_result_is_shared_once_in_each_channel(world):
    result = await play(world.ann)
    share = result.buttons["Share"]["custom_id"]
    await world.double_tap(world.ann, result, "Share")
    await world.restart(60)
    reopened = await world.ann.slash("daily")
    assert "Share" not in reopened.enabled
    await world.press(world.ann, reopened, share)
    assert len(world.public()) == 1
    elsewhere = world.ann.at(world.guild.create_text_channel("other"))
    await elsewhere.click(await elsewhere.slash("daily"), "Share")
    assert len(world.public(elsewhere.channel)) == 1


@pytest.mark.postgres_too
async def test_a_share_that_fails_can_be_tried_again(world):
    result = await play(world.ann)
    world.env.inject_error("POST", "/webhooks/*", status=400, code=200000)
    await world.ann.click(result, "Share")
    await world.ann.click(await world.ann.slash("daily"), "Share")
    assert len(world.public()) == 1


async def test_an_expired_attempt_neither_shows_its_fleet_nor_can_be_reviewed(world):
    board = await world.ann.slash("daily")
    match = await world.match(board)
    await world.ann.fire(board, water(match, 1)[0])
    await world.pass_time(2 * DAY)
    assert (await world.match(match.id)).ending == "expired"
    status = await world.press(world.ann, board, f"sb:status:{match.id}:1:")
    assert "5 of 5" in status.text
    assert "Carrier, Dreadnought" in status.text
    review = await world.press(world.ann, board, f"sb:review:{match.id}:1:")
    assert "no result" in review.text
    assert not review.files
    export = (await world.ann.slash("data")).files[0][0].decode()
    assert str(match.game.fleets[1][0]) not in export


async def test_after_midnight_play_today_opens_the_new_day_and_the_old_can_be_resumed(world):
    ann = world.ann
    await world.serve_page()
    await world.go_to("2026-01-01T23:50Z")
    await ann.slash("daily")
    await world.go_to("2026-01-02T00:31Z")
    for command in ("help", "play", "daily"):
        assert "daily #2" in (await ann.click(await ann.slash(command), "Play today")).text
    assert "daily #1" in (await ann.slash("games")).text
    tab = await ann.open_board(await ann.slash("daily"))
    assert "daily #1" in tab.scene["title"]
    await tab.do("open", subject="")
    assert "daily #1" in str(tab.scene["sections"])
    assert "daily #2" in (await tab.press("Play today"))["title"]
