"""Someone who has lost a channel gains nothing more in it, whatever page they still have open."""

import pytest

from seabattle.members.access import TRUSTED_SECONDS
from tests.support.bot.events import TICK, Arena, Raid, wait
from tests.support.bot.hunts import JOIN
from tests.support.bot.tournaments import TournamentDriver
from tests.support.bot.world import DAY, MINUTE, ships, water
from tests.support.pages import subjects

GONE = "no longer see"


async def leave(world, player):
    world.guild.remove_member(player.actor)
    await world.env.settle()


async def lose_the_channel(world, player):
    await world.restrict(player, view_channel=False)


@pytest.fixture(params=[leave, lose_the_channel])
async def shut_out(request, world):
    await world.serve_page()
    return lambda player: request.param(world, player)


async def test_a_raid_takes_no_more_of_their_shots_once_the_cache_has_run_out(world, shut_out):
    raid = await Raid.begun(world, rules="grid")
    tab = await world.bob.open_board(raid.board)
    first, second = water(await raid.wave(), 1)[:2]
    await shut_out(world.bob)
    assert "bob fired" in (await tab.fire(first))["prompt"]
    await world.pass_time(TRUSTED_SECONDS + 1)
    assert GONE in (await tab.fire(second))["text"]
    assert (await raid.wave()).shots_by(0) == 1


async def test_they_cannot_join_an_arena_from_the_page(world, shut_out):
    arena = await Arena.opened(world, world.ann)
    tab = await world.bob.open_board(arena.post)
    await shut_out(world.bob)
    await world.pass_time(TRUSTED_SECONDS + 1)
    assert GONE in (await tab.press("Join"))["text"]
    assert await arena.points() == {"ann": 0}


async def test_an_arena_neither_pairs_nor_crowns_them(world, shut_out):
    arena = await Arena.opened(world, world.ann, world.bob, minutes=15)
    await arena.beat(world.bob)
    await wait(world, 5)
    await world.bob.click(arena.post, "Pause")
    await arena.beat(world.bob)
    await shut_out(world.ann)
    await world.pass_time(TRUSTED_SECONDS + 1)
    await arena.join(world.bob)
    await wait(world, 30)
    assert not await arena.game_of(world.bob)
    assert "ann" not in arena.post.text
    await world.pass_time(15 * MINUTE)
    await wait(world, 5)
    assert "Champion" not in arena.post.text


async def test_a_leader_who_goes_while_paused_is_not_crowned(world, shut_out):
    arena = await Arena.opened(world, world.ann, world.bob, minutes=15)
    await world.ann.click(arena.post, "Pause")
    await arena.beat(world.bob)
    await shut_out(world.ann)
    await world.pass_time(15 * MINUTE)
    await wait(world, 5)
    assert "This arena is over" in arena.post.text
    assert "ann" not in arena.post.text


async def test_a_win_on_the_page_moves_no_rating_of_theirs_and_starts_no_rematch(world, shut_out):
    board, first, second = await world.duel(rules="grid", pace="daily")
    tab = await first.open_board(board)
    targets = ships(match := await world.match(board), 1 - match.game.turn)
    await shut_out(first)
    await world.pass_time(TRUSTED_SECONDS + 1)
    for square in targets:
        await tab.fire(square)
    assert (await world.match(board)).is_over
    assert [seat.rating for seat in (await world.match(board)).seats] == [None, None]
    assert GONE in (await tab.do("rematch", game=match.id))["text"]
    await second.click(board, "Rematch")
    assert len((await world.dump())["games"]) == 1


async def test_a_hunt_that_they_finish_on_the_page_gives_them_no_place(world, shut_out):
    post = await world.ann.slash("hunt", rules="grid")
    boards = {one: await one.click(post, JOIN) for one in (world.bob, world.cat)}
    tabs = {one: await one.open_board(board) for one, board in boards.items()}
    await shut_out(world.bob)
    await world.pass_time(TRUSTED_SECONDS + 1)
    for player, tab in tabs.items():
        await tab.connect()
        await tab.do("open", subject=tab.scene["subject"])
        for square in ships(await world.match(boards[player]), 1):
            await tab.fire(square)
        assert tab.scene["step"] == "over"
    await wait(world, 15)
    assert "cat" in post.text
    assert "bob" not in post.text


async def test_a_rematch_that_they_offered_before_going_is_refused(world, shut_out):
    board, first, second = await world.duel(rules="grid", pace="daily")
    await world.finish(board, first, second)
    await first.click(board, "Rematch")
    await shut_out(first)
    await world.pass_time(TRUSTED_SECONDS + 1)
    assert "has left this channel" in (await second.click(board, "Rematch")).text
    assert len((await world.dump())["games"]) == 1


async def test_a_tournament_drops_them_at_its_start_and_its_post_says_so(world, shut_out):
    knockout = await TournamentDriver.opened(world)
    await shut_out(world.cat)
    await world.pass_time(TRUSTED_SECONDS + 1)
    assert (await world.ann.click(knockout.post, "Start")).ephemeral
    await wait(world, 15)
    assert "**2 have joined**" in knockout.post.text


async def test_a_tournament_gives_them_no_next_game(world, shut_out):
    knockout = await TournamentDriver.started(world, pace="daily")
    await shut_out(world.ann)
    await world.pass_time(TRUSTED_SECONDS + 1)
    await knockout.resign(world.cat)
    await wait(world, 5)
    assert await knockout.games() == []
    assert "**bob** wins" in knockout.news()[0].text or str(world.bob.id) in knockout.news()[0].text


async def test_an_entrant_may_open_every_game_that_the_table_lists(world):
    await world.serve_page()
    dan = world.join("dan")
    arena = await Arena.opened(world, world.ann, world.bob, world.cat, dan)
    tab = await dan.open_board(await dan.start(rules="grid"))
    games = subjects(await tab.do("open", subject=f"e{arena.id}"), "Games under way")
    opened = [await tab.do("open", subject=one) for one in games]
    assert sorted(one["is_watching"] for one in opened) == [False, True]


async def test_leave_to_watch_lasts_a_day_and_is_one_members_own(world):
    await world.serve_page()
    board, *_ = await world.duel(rules="grid", pace="daily")
    tab = await world.cat.open_board(board)
    dan = world.join("dan")
    other = await dan.open_board(await dan.start(rules="grid"))
    assert "someone else's" in (await other.do("open", subject=tab.scene["subject"]))["text"]
    subject = tab.scene["subject"]
    await tab.socket.close()
    await world.pass_time(DAY - MINUTE)
    await tab.connect()
    assert (await tab.do("open", subject=subject))["is_watching"]
    await world.pass_time(MINUTE + TICK)
    assert "someone else's" in (await tab.do("open", subject=subject))["text"]


@pytest.mark.parametrize("label", ["Open board", "Status"])
async def test_a_public_game_is_watched_only_from_its_own_channel(world, label):
    await world.serve_page()
    board, *_ = await world.duel(rules="grid", pace="daily")
    elsewhere = world.cat.at(world.guild.create_text_channel("other"))
    own_board, button = await elsewhere.start(rules="grid"), board.buttons[label]["custom_id"]
    assert "someone else's" in (await world.press(elsewhere, own_board, button)).text
    assert "someone else's" not in (await world.press(world.cat, board, button)).text


async def test_nobody_is_shut_out_because_discord_fails_to_say(world):
    await world.serve_page()
    raid = await Raid.begun(world, rules="grid")
    tab = await world.bob.open_board(raid.board)
    await world.pass_time(TRUSTED_SECONDS + 1)
    world.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001, times=None)
    await tab.fire(water(await raid.wave(), 1)[0])
    assert any(one.method == "GET" and "/members/" in one.path for one in world.env.http_requests)
    assert (await raid.wave()).shots_by(0) == 1
