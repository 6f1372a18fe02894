"""Open hunts, from the post to the winner."""

import pytest

from renderers import describe_fleet
from seabattle.db.formats import maintenance
from seabattle.engine import format_fleet
from seabattle.play.mode import find_mode
from tests.support.bot.hunts import GRID_FLEET, JOIN, hide, sink
from tests.support.bot.servers import choose
from tests.support.bot.world import DAY, HOUR, MINUTE, set_clock


async def test_standings_follow_on_the_post_which_ends_with_the_fleet_and_the_winner(world):
    ann, bob, cat = world.ann, world.bob, world.join("@everyone *cat*")
    post = await ann.slash("hunt", rules="grid")
    assert not post.ephemeral
    assert list(post.buttons) == [JOIN]
    assert "Nobody has finished" in post.text
    board = await ann.click(post, JOIN)
    fleet = (await world.match(board)).game.fleets[1]
    await ann.win(board, misses=1)
    assert board.ephemeral
    assert "10 shots" in board.text
    assert "**1** of 1 so far" in board.text
    assert board.buttons["Standings"]["url"].endswith(f"/{post.id}")
    assert "**1** of 2" in (await sink(cat, post)).text
    unfinished = await bob.fire(await bob.click(post, JOIN), "A1")
    assert "Nobody has finished" in post.text
    await world.pass_time(15)
    assert "\\*cat\\* · 9 shots\n`2.` ann · 10 shots" in post.text
    assert "1 hunter is" in post.text

    await world.pass_time(9 * MINUTE)
    assert JOIN in post.buttons
    assert describe_fleet(fleet) not in post.text + post.files[0][1]
    await world.pass_time(MINUTE)
    assert "\\*cat\\* wins" in post.text
    assert post.pings == []
    assert describe_fleet(fleet) in post.text
    assert describe_fleet(fleet) in post.files[0][1]
    assert "Time ran out" in unfinished.text
    assert list(unfinished.buttons) == ["New hunt", "Standings"]
    assert "Best moment" in (await ann.click(board, "Review")).text
    stored = await world.dump()
    assert stored["scores"] == stored["records"] == stored["duelists"] == []
    assert len(world.public()) == 1


async def test_each_member_has_one_go_which_resumes_from_anywhere(world):
    ann, elsewhere = world.ann, world.ann.at(world.guild.create_text_channel("other"))
    post = await world.bob.slash("hunt", minutes=7 * 24 * 60)
    await world.double_tap(ann, post, JOIN)
    (board,) = world.private(ann)
    await ann.fire(board, "A1")
    await ann.slash("daily")
    await world.restart()
    await world.pass_time(6 * DAY)
    assert "1 shot · closes" in (await ann.click(post, JOIN)).text
    assert "Open hunt" in (await ann.slash("fire", square="B2")).text
    games = await elsewhere.slash("games")
    assert "Open hunt" in games.text
    assert world.channel.mention in games.text
    assert "2 shots · closes" in (await elsewhere.click(games, "Play 1")).text
    assert "needs no resigning" in (await ann.slash("resign")).text
    assert "no fleet in a hunt" in (await ann.slash("fleet")).text
    assert [row["user_id"] for row in (await world.dump())["event_members"] if row["game_id"]] == [
        ann.id
    ]


async def test_a_tie_shares_the_win_and_new_hunt_repeats_the_rules_and_the_length(world):
    post = await world.ann.slash("hunt", rules="grid", minutes=60)
    for player in (world.ann, world.bob):
        await sink(player, post)
    await world.pass_time(15)
    assert "All sunk in 9 shots" in (await world.ann.click(post, JOIN)).text
    await world.pass_time(HOUR)
    assert "2 hunters share the win" in post.text
    assert post.text.count("👑") == 2
    await world.double_tap(world.cat, post, "New hunt")
    _, second = world.public()
    assert "Fewest shots wins" in (await world.ann.click(second, JOIN)).text
    await world.pass_time(59 * MINUTE)
    assert "Grid" in second.text
    assert JOIN in second.buttons
    await world.pass_time(2 * MINUTE)
    assert "no winner" in second.text
    assert len({row["fleet"] for row in (await world.dump())["hunt_fleets"]}) == 2


async def test_a_member_hides_their_own_fleet_and_cannot_hunt_it(world):
    ann = world.ann
    panel = await ann.slash("hunt", rules="grid", own_fleet=True)
    await world.pass_time(HOUR)
    await ann.type(panel, GRID_FLEET)
    assert panel.ephemeral
    assert "Hide your fleet" in (await ann.slash("games")).text
    assert "the others who fire" in (await ann.slash("fire", square="A1")).text
    assert world.public() == []
    await world.double_tap(ann, panel, "Start battle")
    (post,) = world.public()
    assert "**ann** hid these ships" in post.text
    assert not panel.buttons
    assert "can't hunt it" in (await ann.click(post, JOIN)).text
    assert "no open games" in (await ann.slash("games")).text
    await world.pass_time(9 * MINUTE)
    board = await world.bob.click(post, JOIN)
    assert format_fleet((await world.match(board)).game.fleets[1]) == GRID_FLEET


async def test_a_panel_that_was_out_of_reach_posts_its_hunt_only_once(world):
    panel = await world.ann.slash("hunt", own_fleet=True)
    await world.restart()
    post = await world.ann.click(panel, "Start battle")
    await world.restart()
    assert "the hunt is posted" in (await world.ann.click(panel, "Start battle")).text
    assert [one.id for one in world.public()] == [post.id]
    assert not panel.buttons


async def test_a_fleet_that_is_given_up_or_left_is_never_posted(world):
    ann, bob = world.ann, world.bob
    await ann.slash("hunt", own_fleet=True)
    assert "Called off" in (await ann.click(await ann.slash("resign"), "Yes, resign")).text
    left = await bob.slash("hunt", own_fleet=True)
    await world.pass_time(DAY + MINUTE)
    assert "is over" in (await bob.click(left, "Start battle")).text
    assert world.public() == (await world.dump())["events"] == []


async def test_text_mode_hides_and_hunts_without_pictures(world):
    ann = world.ann
    await ann.click(await ann.slash("settings"), "Text mode: turn on")
    panel = await ann.slash("hunt", own_fleet=True)
    assert "Carrier" in panel.text
    assert not panel.files
    assert "Carrier" in (await ann.slash("status")).text
    post = await world.bob.slash("hunt", rules="grid")
    board = await ann.fire(await ann.click(post, JOIN), "D4")
    assert "The hidden fleet" in board.text
    assert "D4" in board.text
    assert not board.files
    assert not (result := await sink(ann, post)).files
    assert "All sunk" in result.text


@pytest.mark.postgres_too
async def test_an_outage_puts_off_the_close_for_the_post_the_goes_and_the_coach(world):
    async def is_past_hunting():
        go = await world.match(game_id)
        async with world.context.database.read() as connection:
            return not await find_mode(go.mode).is_still_hunted(connection, go, world.env.now())

    post = await world.ann.slash("hunt", rules="grid")
    await sink(world.ann, post)
    board = await world.bob.click(post, JOIN)
    game_id = board.game_id
    await world.restart(down_seconds=HOUR)
    for _ in range(3):
        await world.pass_time(3 * MINUTE)
    assert "1 shot · closes" in (await world.bob.fire(board, "A1")).text
    assert JOIN in post.buttons
    assert not await is_past_hunting()
    for _ in range(2):
        await world.pass_time(MINUTE)
    assert "ann wins" in post.text
    assert await is_past_hunting()
    assert (await world.match(game_id)).is_over
    assert "Time ran out" in board.text


@pytest.mark.parametrize("place", ["group_chat", "guest_server"])
async def test_without_the_bot_the_latest_tap_keeps_the_post_and_the_next_settles_it(world, place):
    channel = getattr(world, place)()
    ann, bob, cat = (one.at(channel) for one in (world.ann, world.bob, world.cat))
    post = await hide(ann, minutes=60)
    assert "also updates this post" in post.text
    await world.pass_time(20 * MINUTE)
    board = await sink(bob, post)
    assert "My data" in (await bob.click(board, "More")).buttons
    await world.pass_time(15)
    assert "bob · 9 shots" in post.text
    await world.pass_time(HOUR)
    assert JOIN in post.buttons
    await world.restart()
    assert "Time is up" in (await cat.click(post, JOIN)).text
    assert "bob wins" in post.text

    second = await cat.click(post, "New hunt")
    await world.pass_time(50 * MINUTE)
    await bob.click(second, JOIN)
    await world.pass_time(11 * MINUTE)
    await world.pass_time(4)  # An old post's edits are spaced.
    assert "no winner" in second.text
    stored = await world.dump()
    assert stored["servers"] == stored["members"] == []


@pytest.mark.postgres_too
async def test_a_deleted_post_or_channel_leaves_nothing_stuck(world):
    ann, bob, doomed = world.ann, world.bob, world.guild.create_text_channel("doomed")
    posts = [await ann.slash("hunt", rules="grid") for _ in range(3)]
    assert "3 hunts open here" in (await ann.slash("hunt")).text
    for post in (posts[0], await ann.at(doomed).slash("hunt", rules="grid")):
        await bob.click(post, JOIN)
    await world.bot.get_channel(world.channel.id).get_partial_message(posts[0].id).delete()
    await world.bot.get_channel(doomed.id).delete()
    assert JOIN in (await ann.slash("hunt")).buttons
    for _ in range(2):
        await bob.win(board := await bob.click(await bob.slash("games"), "Play 1"))
        assert "All sunk" in board.text
    for _ in range(2):
        await world.pass_time(11 * MINUTE)
    stored = await world.dump()
    assert all(hunt["closed_at"] and hunt["wake_at"] is None for hunt in stored["events"])
    assert [post["refresh_at"] for post in stored["posts"]] == [None] * 5


async def test_a_clock_that_is_a_month_ahead_for_a_while_closes_nothing(world):
    post = await world.ann.slash("hunt", rules="grid")
    board = await world.bob.click(post, JOIN)
    await set_clock(world, 30 * DAY)
    await world.pass_time(MINUTE)
    await set_clock(world, 0)
    await world.pass_time(5 * MINUTE)
    assert "1 shot · closes" in (await world.bob.fire(board, "A1")).text
    assert JOIN in post.buttons
    await world.pass_time(6 * MINUTE)
    assert "no winner" in post.text


async def test_a_closing_edit_that_fails_is_made_after_a_restart(world):
    post = await world.ann.slash("hunt")
    await world.restart()
    world.env.inject_error("PATCH", "/channels/*", status=503, code=0, times=1)
    await world.pass_time(11 * MINUTE)
    assert JOIN in post.buttons
    await world.restart()
    await world.pass_time(MINUTE)
    assert "no winner" in post.text


async def test_hunts_keep_to_the_chosen_channels_and_a_fleet_is_kept_meanwhile(world):
    ann, games = world.ann, world.guild.create_text_channel("games")
    panel = await ann.slash("hunt", own_fleet=True)
    await choose(world, "Channels for public games", games)
    assert games.mention in (await ann.slash("hunt")).text
    assert games.mention in (await ann.click(panel, "Start battle")).text
    ann = ann.at(games)
    post = await ann.click(await ann.click(await ann.slash("games"), "Play 1"), "Start battle")
    assert world.public() == []
    assert "Fewest shots wins" in (await world.bob.click(post, JOIN)).text


@pytest.mark.postgres_too
async def test_a_hunt_that_closed_after_a_backup_stays_closed_once_that_is_restored(
    world, installation
):
    post = await world.ann.slash("hunt", rules="grid")
    await installation.back_up(backup := installation.data_dir / "backup")
    await world.pass_time(11 * MINUTE)

    async def restore():
        if installation.file is None:
            async with maintenance(installation.url) as connection:
                await connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        await installation.restore(backup, world.env.now(), replace=True)

    await world.restart(while_down=restore)
    await world.pass_time(5)
    (hunt,) = (await world.dump())["events"]
    assert JOIN not in post.buttons
    assert (
        "Time is up" in (await world.press(world.bob, post, f"sb:join-hunt:{hunt['id']}:0:")).text
    )
