"""Whatever happens to a tournament, it goes on or it ends."""

from contextlib import suppress
from datetime import datetime

import discord
import pytest

from seabattle.members.access import TRUSTED_SECONDS
from tests.support.bot.servers import switch_threads_on
from tests.support.bot.tournaments import TICK, TournamentDriver, run_out_of_time
from tests.support.bot.world import DAY, MINUTE


async def finalists(knockout):
    (final,) = await knockout.games()
    assert final.round_of == 2
    return [seat.name for seat in final.seats]


async def test_a_no_show_loses_after_a_warning_and_it_counts_in_no_stats(world):
    knockout = await TournamentDriver.started(world, rules="classic")
    board = await knockout.board()
    await world.cat.click(await world.cat.click(board, "My fleet"), "Start battle")
    await world.pass_time(5 * MINUTE - 20)
    reminder = world.public()[-1]
    assert reminder.pings == [world.bob.id]
    assert "you forfeit" in reminder.text
    await world.pass_time(MINUTE)
    await world.pass_time(TICK)
    assert "cat wins" in board.text
    assert await finalists(knockout) == ["ann", "cat"]
    assert (await world.dump())["duelists"] == []


async def test_on_grid_the_no_show_is_whoever_is_to_fire(world):
    knockout = await TournamentDriver.started(world)
    (game,) = await knockout.games()
    await run_out_of_time(world, 2 * MINUTE)
    assert await finalists(knockout) == ["ann", game.seats[1 - game.side_to_fire].name]


@pytest.mark.postgres_too
async def test_a_double_no_show_puts_both_out_even_if_that_leaves_no_champion(world):
    three = await TournamentDriver.started(world, rules="classic")
    board = await three.board()
    four = await TournamentDriver.started(
        world, *three.players.values(), world.admin, rules="classic"
    )
    await run_out_of_time(world, 5 * MINUTE)
    assert "both are out" in board.text
    assert "a title needs a game" in three.post.text
    assert "champion" not in three.post.files[0][1].replace("no champion", "")
    assert "no champion" in four.post.text
    assert not await four.games()


@pytest.mark.postgres_too
async def test_in_a_voided_or_unreadable_game_the_higher_seed_goes_through(world, errors):
    knockout = await TournamentDriver.started(world)
    board = await knockout.board()
    await world.admin.slash("seabattle-admin end", player=world.cat.actor)
    await world.pass_time(TICK)
    assert "higher seed" in board.text
    assert await finalists(knockout) == ["ann", "bob"]
    await world.rig(await knockout.board(), 0, "nonsense")
    await world.restart()
    await world.pass_time(5 * MINUTE + TICK)
    assert "a title needs a game" in knockout.post.text
    assert knockout.news()[0].pings == []
    errors.take()


async def test_a_deleted_channel_ends_it_and_frees_its_players(world):
    knockout = await TournamentDriver.started(world, pace="daily")
    (game,) = await knockout.games()
    await world.bot.get_channel(world.channel.id).delete()
    await world.pass_time(31 * MINUTE)
    await world.pass_time(TICK)
    assert (await world.match(game.id)).ending == "voided"
    (row,) = (await world.dump())["events"]
    assert (row["stage"], row["wake_at"]) == ("stranded", None)


@pytest.mark.postgres_too
async def test_a_deleted_post_or_board_is_posted_again(world):
    knockout = await TournamentDriver.opened(world, pace="daily")
    channel = world.bot.get_channel(world.channel.id)
    await channel.get_partial_message(knockout.post.id).delete()
    await world.pass_time(MINUTE)
    (post,) = world.public()
    await world.ann.click(post, "Start")
    await world.pass_time(TICK)
    for message in world.public():
        await channel.get_partial_message(message.id).delete()
    await world.pass_time(31 * MINUTE)
    (post,) = world.public()
    assert "bob vs cat" in post.files[0][1]
    await world.bob.resign(await world.bob.slash("board"))
    await world.pass_time(TICK)
    assert "Final: ann vs cat" in post.files[0][1]


@pytest.mark.postgres_too
async def test_a_game_in_a_deleted_thread_is_void_and_the_next_gets_its_own(world):
    await switch_threads_on(world)
    knockout = await TournamentDriver.started(world)
    (game,) = await knockout.games()
    await world.bot.get_channel(game.place.channel_id).delete()
    await run_out_of_time(world, 2 * MINUTE)
    assert (await world.match(game.id)).ending == "voided"
    assert await finalists(knockout) == ["ann", "bob"]
    assert (await knockout.board()).channel_id not in (game.place.channel_id, world.channel.id)


async def test_members_who_delete_their_data_drop_out_and_leave_no_trace(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.join("dan")
    knockout = await TournamentDriver.started(world, ann, bob, cat, world.admin, dan)
    # The organiser is waiting for an opponent, and Bob is playing.
    for player in (ann, bob):
        await player.click(
            await player.click(await player.slash("data"), "Delete my data"), "Yes, delete"
        )
    await world.pass_time(TICK)
    dump = str(await world.dump())
    assert not any(trace in dump for trace in (str(ann.id), str(bob.id), "'ann'", "'bob'"))
    assert "ann" not in knockout.post.files[0][1]
    assert "bob" not in knockout.post.files[0][1]
    await knockout.resign(world.admin)
    assert await finalists(knockout) == ["dan", "cat"]
    await knockout.resign(cat)
    await dan.erase()
    await world.pass_time(TICK)
    assert "**A former player** wins" in knockout.post.text
    assert len(knockout.news()) == 1


@pytest.mark.parametrize("who", ["ann", "admin"])
async def test_its_organiser_or_an_admin_calls_it_off(world, who):
    knockout, caller = await TournamentDriver.started(world), getattr(world, who)
    post, board = knockout.post, await knockout.board()
    assert "Only its organiser" in (await world.bob.click(post, "Call off")).text
    await caller.click(await caller.click(post, "Call off"), "Carry on")
    question = await caller.click(post, "Call off")
    yes = question.buttons["Yes, call it off"]["custom_id"]
    assert "Only its organiser" in (await world.press(world.bob, post, yes)).text
    await caller.click(question, "Yes, call it off")
    await world.pass_time(TICK)
    await world.pass_time(TICK)
    (news,) = knockout.news()
    assert "called off" in post.text
    assert "called off" in news.text
    assert "void" in board.text
    assert not await knockout.games()
    assert "Call off" not in post.buttons


async def test_one_that_nobody_starts_lapses(world):
    knockout = await TournamentDriver.opened(world)
    await world.pass_time(DAY + TICK)
    await world.pass_time(4)  # An old post's edits are spaced.
    assert "lapsed" in knockout.post.text
    assert len(world.public()) == 1


@pytest.mark.postgres_too
async def test_it_waits_a_day_for_a_lost_permission_and_no_longer(world):
    knockout = await TournamentDriver.opened(world, starts="5m", pace="daily")
    await allow_posting(world, False)
    await world.pass_time(10 * MINUTE)
    assert not await knockout.games()
    await allow_posting(world, True)
    await world.pass_time(2 * MINUTE)
    await allow_posting(world, False)
    await knockout.resign(world.bob)
    await world.pass_time(DAY + MINUTE)
    assert "could no longer post" in knockout.post.text
    assert not await knockout.games()


@pytest.mark.postgres_too
async def test_no_clock_runs_until_discord_takes_the_board_and_the_ping(world):
    knockout = await TournamentDriver.opened(world)
    world.env.inject_error("POST", "/channels/*", status=503, times=None)
    await world.ann.click(knockout.post, "Start")
    for _ in range(3):
        await world.pass_time(2 * MINUTE)
    world.env.backend.faults.pop()
    await world.restart()
    await world.pass_time(30)
    (game,) = await knockout.games()
    _, _, ping = world.public()
    assert len(ping.pings) == 2
    assert (game.timer.deadline - world.env.now()).total_seconds() > 110


async def allow_posting(world, allowed):
    channel = world.bot.get_channel(world.channel.id)
    overwrite = discord.PermissionOverwrite(send_messages=allowed)
    await channel.set_permissions(channel.guild.me, overwrite=overwrite)
    await world.env.settle()


async def call_off(player, post):
    return await player.click(await player.click(post, "Call off"), "Yes, call it off")


async def test_a_final_won_while_the_bot_may_not_post_has_a_champion_who_is_told_later(world):
    knockout = await TournamentDriver.started(world)
    await knockout.resign(world.cat)
    await allow_posting(world, False)
    await knockout.resign(world.ann)
    assert "**bob** wins the tournament" in knockout.post.text
    assert not knockout.news()
    await allow_posting(world, True)
    await world.pass_time(MINUTE)
    assert knockout.news()[0].pings == [world.bob.id]


async def test_calling_off_just_after_losing_the_final_leaves_its_champion(world):
    knockout = await TournamentDriver.started(world)
    await knockout.resign(world.cat)
    question = await world.ann.click(knockout.post, "Call off")
    await world.ann.resign(await knockout.board())
    assert "**bob** wins" in (await world.ann.click(question, "Yes, call it off")).text


@pytest.mark.postgres_too
async def test_an_organiser_who_calls_off_resigns_their_own_game_and_voids_the_rest(world):
    knockout = await TournamentDriver.started(world, world.ann, world.bob, world.cat, world.admin)
    own, other = await knockout.games()
    await world.finish(knockout.board_of(own), world.admin, world.ann, shots_left=1)
    assert "called off" in (await call_off(world.ann, knockout.post)).text
    assert [(await world.match(one.id)).ending for one in (own, other)] == ["resigned", "voided"]
    won = {row["user_id"]: row["won"] for row in (await world.dump())["duelists"]}
    assert won == {world.ann.id: 0, world.admin.id: 1}


async def test_nobody_is_crowned_when_nobody_fires(world):
    knockout = await TournamentDriver.started(world)
    for _ in range(2):
        await run_out_of_time(world, 2 * MINUTE)
    assert "a title needs a game" in knockout.post.text
    assert "👑" not in knockout.news()[0].text


async def test_a_game_whose_board_is_refused_calls_it_off_and_crowns_nobody(world):
    knockout = await TournamentDriver.opened(world, starts="5m")
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    for _ in range(6):
        await world.pass_time(3 * MINUTE)
    assert "could no longer post" in knockout.post.text
    assert not await knockout.games()


async def test_unexplained_refusals_are_retried_ever_less_often_and_end_it_in_a_day(world):
    knockout = await TournamentDriver.started(world, pace="daily")
    world.env.inject_error("POST", "/channels/*", status=403, code=12345, times=None)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=12345, times=None)
    await world.restart()  # Which loses the tokens that could edit instead.
    await world.bob.click(await world.bob.slash("resign"), "Yes, resign")
    before = len(world.env.http_requests)
    for _ in range(60):
        await world.pass_time(21)
    assert 3 < sum(one.method != "GET" for one in world.env.http_requests[before:]) < 12
    for _ in range(2):
        await world.pass_time(DAY / 2 + MINUTE)
    assert (await knockout.stored()).stage == "stranded"
    assert not await knockout.games()


@pytest.mark.parametrize("wait", [0, MINUTE])
async def test_trying_again_after_a_lost_answer_makes_one_sign_up(world, wait):
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    with suppress(AssertionError):
        await world.ann.slash("tournament")
    await world.pass_time(wait)
    await world.ann.slash("tournament")
    await world.pass_time(MINUTE)
    assert len(world.public()) == len((await world.dump())["tournaments"]) == 1


@pytest.mark.postgres_too
async def test_leavers_are_dropped_the_organiser_removes_one_and_a_bye_withdraws(world):
    ann, bob, cat, dan, eve = world.ann, world.bob, world.cat, world.join("dan"), world.join("eve")
    knockout = await TournamentDriver.opened(world, ann, bob, cat, dan, eve)
    assert len((await bob.click(knockout.post, "Entrants"))._message.components) == 1
    await ann.select(await ann.click(knockout.post, "Entrants"), str(eve.id))
    world.guild.remove_member(dan.actor)
    await world.pass_time(TRUSTED_SECONDS + 1)
    await ann.click(knockout.post, "Start")
    await world.pass_time(TICK)
    assert [one.member.name for one in (await knockout.stored()).entrants] == ["ann", "bob", "cat"]
    await ann.click(await ann.click(knockout.post, "Withdraw"), "Yes, withdraw")
    await knockout.resign(cat)
    assert "**bob** wins the tournament" in knockout.post.text


async def test_a_start_that_could_mean_two_things_is_asked_about(world):
    world.speak("fr", world.ann)
    await world.go_to("2026-01-01T18:00Z")
    suggested = await world.ann.suggestions("20h", "seabattle tournament", "starts")
    question = await world.ann.slash("tournament", starts="20h", pace="daily", salvo=True)
    assert len(question.buttons) == len(suggested) == 2
    assert not world.public()
    (tonight,) = (label for label in question.buttons if "20:00" in label)
    post = await world.ann.click(question, tonight)
    eight = int(datetime.fromisoformat("2026-01-01T20:00Z").timestamp())
    assert f"<t:{eight}:R>" in post.text
    assert "Salvo · daily pace" in post.text
