"""Limits, forged component ids, damaged rows, and leaks."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.features.play import viewing
from bot.interactions.actions import ACTIONS
from bot.screens.controls import Control, UnknownControl
from seabattle.play import lobby
from tests.support.bot.world import DAY, HOUR, running_world


@given(st.text() | st.from_regex(r"sb:[a-z-]{3,8}:\d{0,21}:\d{0,7}:.{0,4}", fullmatch=True))
def test_any_component_id_is_understood_or_refused(custom_id):
    try:
        control = Control.parse(custom_id)
    except UnknownControl:
        return
    assert Control.parse(str(control)) == control
    assert control.subject < 2**63


async def test_no_id_lets_a_stranger_change_or_see_a_game(world):
    board = await world.ann.start()
    await world.ann.fire(board, "A1")
    match, text = await world.match(board), board.text
    anyones = {"today", "status", "challenge", "find-opponent", "stats-page", "accuracy"}
    for action in set(ACTIONS) - anyones:
        for subject in (match.id, world.ann.id):
            control = Control(action, subject, match.shots_fired, "B2")
            answer = await world.press(world.bob, board, str(control))
            assert answer.ephemeral
            assert not answer.files
            assert "Carrier" not in answer.text
    assert (await world.match(match.id), board.text) == (match, text)


async def test_no_id_makes_a_player_fault_or_show_their_fleet_in_public(world):
    rng, ann = Random(5), world.ann
    details = (
        "",
        "B4",
        "Z",
        "0",
        "1",
        "0.9.up",
        "0.1.sideways",
        "0.",
        "..",
        "grid.hard.1.1",
        "week",
    )
    await ann.slash("daily")
    await ann.slash("pass-and-play")
    await ann.slash("challenge")
    board, private = await ann.start(), await ann.slash("help")
    harmless = sorted(set(ACTIONS) - {"erase-yes", "resign-yes", "restart"})
    for _ in range(250):
        subject = rng.choice([1, 2, 3, 4, 4, 99, ann.id])
        control = Control(rng.choice(harmless), subject, rng.choice([0, 0, 2]), rng.choice(details))
        (result,) = world.burst((ann, rng.choice([board, private]), str(control)))
        await world.env.settle()
        assert result.acknowledged, control
        for message in world.public():
            assert "Carrier A" not in message.text
            assert not any("Your fleet" in alt for _, alt in message.files), control
    assert "doesn't work" in (await world.press(ann, private, "someone-elses-button")).text


async def test_a_button_works_only_in_its_own_channel(world):
    board = await world.ann.start()
    elsewhere = world.ann.at(world.guild.create_text_channel("other"))
    answer = await world.press(elsewhere, await elsewhere.start(), f"sb:fire:{board.game_id}:0:A1")
    assert answer.ephemeral
    assert "not here" in answer.text
    assert (await world.match(board)).shots_fired == 0


async def test_too_many_taps_get_a_private_refusal_that_passes(installation, errors):
    async with running_world(installation, clicks_per_minute=3) as world:
        answers = [await world.ann.slash("help") for _ in range(4)]
        assert ["over 3 taps" in answer.text for answer in answers] == [False, False, False, True]
        assert "Play" in (await world.bob.slash("help")).buttons
        await world.pass_time(20)
        assert "Play" in (await world.ann.slash("help")).buttons


async def test_open_games_are_limited_but_the_daily_is_not(world):
    for number in range(lobby.MAX_OPEN_GAMES):
        await world.ann.at(world.guild.create_text_channel(f"c{number}")).slash("pass-and-play")
    assert "25 games open" in (await world.ann.slash("new")).text
    assert "A" in (await world.ann.slash("daily")).buttons


async def test_an_unreadable_game_stops_no_other_and_can_be_set_aside(world, errors):
    broken, sound = await world.ann.start(), await world.bob.start()
    await world.bob.fire(sound, "A1")
    fleet = (await world.dump())["games"][0]["fleet_1"]
    await world.rig(broken, 1, f"{fleet} junk")
    await world.pass_time(DAY + 1)
    assert "ran out of time" in sound.text
    assert "can't read" in (await world.ann.click(broken, "A")).text
    logged = errors.take()
    assert "stored game 1 cannot be read" in logged
    assert fleet[:5] not in logged
    assert "A" in (await world.ann.start()).buttons


async def test_a_fault_is_logged_under_the_reference_that_the_member_is_given(
    world, errors, monkeypatch
):
    board = await world.ann.start()
    monkeypatch.setattr(viewing, "show_status", None)
    answer = await world.ann.click(board, "Status")
    assert answer.ephemeral
    assert f"game 1: status: fault {answer.text.split('`')[-2]}" in errors.take()


async def test_an_admin_voids_a_stuck_game(world):
    end = "seabattle-admin end"
    assert "no unfinished game" in (await world.admin.slash(end)).text
    board, first, _ = await world.duel(rules="grid")
    await first.fire(board, "A1")
    solo = await world.cat.start()
    assert "Which game" in (await world.admin.slash(end)).text
    await world.admin.slash(end, player=world.bob.actor)
    assert "void" in board.text
    assert (await world.dump())["duelists"] == []
    await world.overwrite(solo, shots="nonsense")
    assert "void" in (await world.admin.slash(end)).text
    assert "no game" in (await world.cat.slash("board")).text


async def test_buttons_outlive_panels_and_forms_and_nothing_piles_up(world):
    board = await world.bob.start()
    for _ in range(3):
        game = await world.ann.start(rules="grid")
        await world.ann.click(game, "My fleet")
        await world.ann.actor.click(game, label="Type")
        await world.ann.win(game)
    await world.cat.slash("new")
    await world.pass_time(HOUR)
    app, store = world.bot.app, world.bot._connection._view_store

    async def sizes():  # Only the bot's own tasks are on the simulated clock.
        held = (app.channels.handles, app.panels.subjects(), app.context.locks, app.boards.redraws)
        return [len(one) for one in (*held, store._views, store._modals)]

    assert await world.run_as_bot(sizes()) == [0] * 6
    assert "A1" in (await world.bob.fire(board, "A1")).text


async def test_an_admin_can_tell_games_apart_and_pick_one(world):
    screens = [await player.slash("pass-and-play") for player in (world.ann, world.bob)]
    question = await world.admin.slash("seabattle-admin end")
    assert f"Game 1 · Pass and play, started by <@{world.ann.id}>" in question.text
    assert f"Game 2 · Pass and play, started by <@{world.bob.id}>" in question.text
    await world.admin.select(question, "2")
    assert [(await world.match(game_id)).is_over for game_id in (1, 2)] == [False, True]
    assert ["void" in one.text for one in screens] == [False, True]
