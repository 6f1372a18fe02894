"""Whatever happens to a tournament, it goes on or it ends."""

import discord
import pytest

from tests.bot.features.test_tidy_channels import switch_threads_on
from tests.bot.knockout import TICK, Knockout, run_out_of_time
from tests.bot.world import DAY, MINUTE


async def finalists(knockout):
    (final,) = await knockout.games()
    assert final.round_of == 2
    return [seat.name for seat in final.seats]


async def test_a_no_show_loses_after_a_warning_and_it_counts_in_no_stats(world):
    knockout = await Knockout.started(world, rules="classic")
    board = await knockout.board()
    await world.cat.click(await world.cat.click(board, "My fleet"), "Start battle")
    await world.pass_time(5 * MINUTE - 20)
    reminder = world.public()[-1]
    assert reminder.pings == [world.bob.id] and "you forfeit" in reminder.text
    await world.pass_time(MINUTE)
    await world.pass_time(TICK)
    assert "cat wins" in board.text and await finalists(knockout) == ["ann", "cat"]
    assert (await world.dump())["duelists"] == []


async def test_on_grid_the_no_show_is_whoever_is_to_fire(world):
    knockout = await Knockout.started(world)
    (game,) = await knockout.games()
    await run_out_of_time(world, 2 * MINUTE)
    assert await finalists(knockout) == ["ann", game.seats[1 - game.side_to_fire].name]


@pytest.mark.postgres_too
async def test_a_double_no_show_puts_both_out_even_if_that_leaves_no_champion(world):
    three = await Knockout.started(world, rules="classic")
    board = await three.board()
    four = await Knockout.started(world, *three.players.values(), world.admin, rules="classic")
    await run_out_of_time(world, 5 * MINUTE)
    assert "both are out" in board.text and "**ann** wins the tournament" in three.post.text
    assert "no champion" in four.post.text and not await four.games()


@pytest.mark.postgres_too
async def test_in_a_voided_or_unreadable_game_the_higher_seed_goes_through(world, errors):
    knockout = await Knockout.started(world)
    board = await knockout.board()
    await world.admin.slash("seabattle-admin end", player=world.cat.actor)
    await world.pass_time(TICK)
    assert "higher seed" in board.text and await finalists(knockout) == ["ann", "bob"]
    await world.rig(await knockout.board(), 0, "nonsense")
    await world.restart()
    await world.pass_time(5 * MINUTE + TICK)
    assert "**ann** wins the tournament" in knockout.post.text
    errors.take()


async def test_a_deleted_channel_ends_it_and_frees_its_players(world):
    knockout = await Knockout.started(world, pace="daily")
    (game,) = await knockout.games()
    await world.bot.get_channel(world.channel.id).delete()
    await world.pass_time(31 * MINUTE)
    await world.pass_time(TICK)
    assert (await world.match(game.id)).ending == "voided"
    (row,) = (await world.dump())["tournaments"]
    assert (row["stage"], row["wake_at"]) == ("stranded", None)


@pytest.mark.postgres_too
async def test_a_deleted_post_or_board_is_posted_again(world):
    knockout = await Knockout.opened(world, pace="daily")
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
    knockout = await Knockout.started(world)
    (game,) = await knockout.games()
    await world.bot.get_channel(game.place.channel_id).delete()
    await run_out_of_time(world, 2 * MINUTE)
    assert (await world.match(game.id)).ending == "voided"
    assert await finalists(knockout) == ["ann", "bob"]
    assert (await knockout.board()).channel_id not in (game.place.channel_id, world.channel.id)


async def test_members_who_delete_their_data_drop_out_and_leave_no_trace(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.join("dan")
    knockout = await Knockout.started(world, ann, bob, cat, world.admin, dan)
    # The organiser is waiting for an opponent, and Bob is playing.
    for player in (ann, bob):
        await player.click(
            await player.click(await player.slash("data"), "Delete my data"), "Yes, delete"
        )
    await world.pass_time(TICK)
    dump = str(await world.dump())
    assert not any(trace in dump for trace in (str(ann.id), str(bob.id), "'ann'", "'bob'"))
    assert "ann" not in knockout.post.files[0][1] and "bob" not in knockout.post.files[0][1]
    await knockout.resign(world.admin)
    assert await finalists(knockout) == ["dan", "cat"]
    await knockout.resign(cat)
    await dan.click(await dan.click(await dan.slash("data"), "Delete my data"), "Yes, delete")
    await world.pass_time(TICK)
    assert "**A former player** wins" in knockout.post.text and len(knockout.news()) == 1


@pytest.mark.parametrize("who", ["ann", "admin"])
async def test_its_organiser_or_an_admin_calls_it_off(world, who):
    knockout, caller = await Knockout.started(world), getattr(world, who)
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
    assert "called off" in post.text and "called off" in news.text and "void" in board.text
    assert not await knockout.games() and "Call off" not in post.buttons


async def test_one_that_nobody_starts_lapses(world):
    knockout = await Knockout.opened(world)
    await world.pass_time(DAY + TICK)
    assert "lapsed" in knockout.post.text and len(world.public()) == 1


@pytest.mark.postgres_too
async def test_it_waits_a_day_for_a_lost_permission_and_no_longer(world):
    async def allow_posting(allowed):
        channel = world.bot.get_channel(world.channel.id)
        overwrite = discord.PermissionOverwrite(send_messages=allowed)
        await channel.set_permissions(channel.guild.me, overwrite=overwrite)
        await world.env.settle()

    knockout = await Knockout.opened(world, starts="5m", pace="daily")
    await allow_posting(False)
    await world.pass_time(10 * MINUTE)
    assert not await knockout.games()
    await allow_posting(True)
    await world.pass_time(2 * MINUTE)
    await allow_posting(False)
    await knockout.resign(world.bob)
    await world.pass_time(DAY + MINUTE)
    assert "could no longer post" in knockout.post.text and not await knockout.games()


@pytest.mark.postgres_too
async def test_no_clock_runs_until_discord_takes_the_board_and_the_ping(world):
    knockout = await Knockout.opened(world)
    world.env.inject_error("POST", "/channels/*", status=503, times=None)
    await world.ann.click(knockout.post, "Start")
    for _ in range(3):
        await world.pass_time(2 * MINUTE)
    world.env.backend.faults.pop()
    await world.restart()
    await world.pass_time(30)
    (game,) = await knockout.games()
    _, _, ping = world.public()
    assert len(ping.pings) == 2 and (game.timer.deadline - world.env.now()).total_seconds() > 110
