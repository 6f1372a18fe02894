"""A whole channel against the computer."""

import json

import pytest

from tests.support.bot.events import TICK, Raid, wait
from tests.support.bot.world import DAY, ships, water


def edits(world):
    return sum(one.method == "PATCH" for one in world.env.http_requests)


async def test_anyone_fires_from_their_own_panel_or_a_red_button_and_the_board_names_them(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    raid = await Raid.begun(world)
    board, wave = raid.board, await raid.wave()
    assert "Wave 1 · Easy" in board.text
    assert "Carrier" in board.files[0][1].split("crew's")[1]
    aiming = await cat.click(await cat.click(board, "Take a shot"), "E")
    keys = aiming.components
    one, other = wave.game.fleets[1][-1].squares
    await raid.fire(ann, one)
    await world.pass_time(TICK)
    assert f"ann fired at {one}: hit" in board.text
    assert board.buttons[str(other)]["style"] == 4
    assert "sank the Destroyer" in (await bob.click(board, str(other))).text
    await world.pass_time(TICK)
    assert "Destroyer: bob" in board.text
    assert len(world.public()) == 1
    assert aiming.components == keys
    late = next(at for at in aiming.enabled if at not in (str(one), str(other)))
    assert f"cat fired at {late}" in (await cat.click(aiming, late)).text


async def test_a_member_reloads_until_someone_else_fires_or_ten_seconds_pass(world):
    raid = await Raid.begun(world)
    a, b, c, d = water(await raid.wave(), 1)[:4]
    panel = await raid.fire(world.ann, a)
    await world.pass_time(9)
    assert "in 1 second" in (await world.ann.fire(panel, b)).text
    await world.pass_time(1)
    assert f"ann fired at {b}" in (await world.ann.fire(panel, b)).text
    await raid.fire(world.bob, c)
    assert f"ann fired at {d}" in (await world.ann.fire(panel, d)).text


@pytest.mark.postgres_too
async def test_fifty_at_once_spend_each_square_once_and_make_one_edit(world):
    raid, crew = await Raid.begun(world), [world.join(f"m{number}") for number in range(50)]
    await world.pass_time(TICK)
    squares, before = water(await raid.wave(), 1)[:25] * 2, edits(world)
    taps = [
        (one, raid.board, f"sb:raid-fire:{raid.id}:0:{at}")
        for one, at in zip(crew, squares, strict=True)
    ]
    results = world.burst(*taps)
    await world.env.settle()
    answers = [one.answer(result).text for one, result in zip(crew, results, strict=True)]
    assert sum("already" in text for text in answers) == 25 == (await raid.wave()).shots_by(0)
    await wait(world, 5)
    assert edits(world) - before == 1


async def test_waves_get_harder_and_the_end_honours_gunners_and_keeps_the_record(world):
    ann, bob = world.ann, world.bob
    raid = await Raid.begun(world, rules="grid")
    stale = await world.cat.click(await world.cat.click(raid.board, "Take a shot"), "A")
    levels = []
    for _ in range(5):
        await world.pass_time(10)
        panel = await raid.clear_a_wave(ann, bob)
        levels.append((await raid.wave()).level)
    assert levels == ["medium", "normal", "hard", "expert", "expert"]
    assert "**ann** sank the last ship" in panel.text
    assert "sunk already" in (await world.cat.click(stale, "A1")).text
    assert (await raid.wave()).shots_fired == 0
    await world.restart()
    assert "is on here already" in (await bob.slash("raid")).text
    assert len(world.public()) == 1
    await world.pass_time(DAY + 60)
    await wait(world, 5)
    assert "5 waves cleared · 25 ships sunk · 🏆" in raid.board.text
    assert "🥇 ann · 💥 20 · 🎯 25/25\n🥈 bob" in raid.board.text
    again = await bob.click(raid.board, "New raid")
    assert "Grid · Wave 1 · Easy · record: 5 waves" in again.text
    stored = await world.dump()
    assert stored["records"] == stored["duelists"] == []


async def test_a_record_stands_only_for_its_own_rules(world):
    raid = await Raid.begun(world, rules="grid")
    await raid.clear_a_wave(world.ann, world.bob)
    same, other = (world.ann.at(world.guild.create_text_channel(one)) for one in ("a", "b"))
    assert "record: 1 wave" in (await same.slash("raid", rules="grid")).text
    assert "record" not in (await other.slash("raid", rules="classic")).text


async def test_it_ends_when_the_crews_fleet_sinks_and_a_late_typed_shot_goes_nowhere(world):
    daily = await world.ann.slash("daily")
    raid = await Raid.begun(world)
    assert "has gone down" in (await raid.lose(world.ann)).text
    await wait(world, 5)
    assert "has gone down" in raid.board.text
    assert "record" not in raid.board.text.split("cleared")[0]
    assert "Nothing was fired" in (await world.ann.slash("fire", square="A1")).text
    assert (await world.match(daily)).shots_fired == 0


async def test_a_deleted_board_comes_back_and_a_deleted_member_goes(world):
    raid = await Raid.begun(world, rules="grid")
    panel = await raid.fire(world.bob, ships(await raid.wave(), 1)[-1])
    await world.pass_time(TICK)
    assert json.loads((await world.bob.slash("data")).files[0][0])["raid_shots"]
    await world.bob.erase()
    await wait(world, 5)
    assert "bob" not in raid.board.text
    assert "A former player fired" in raid.board.text
    world.env.backend.delete_message(world.channel.id, raid.board.id)
    await world.bob.fire(panel, water(await raid.wave(), 1)[0])
    await wait(world, 5)
    (board,) = world.public()
    assert board.id != raid.board.id
    assert "Take a shot" in board.buttons


async def test_it_is_played_on_the_page_and_only_from_its_own_server(world):
    await world.serve_page()
    raid = await Raid.begun(world, rules="grid")
    tab = await world.bob.open_board(raid.board)
    first, second = water(await raid.wave(), 1)[:2]
    await raid.fire(world.ann, first)
    assert f"ann fired at {first}" in (await tab.now())["prompt"]
    assert f"bob fired at {second}" in (await tab.fire(second))["prompt"]
    assert "Reloading" in (await tab.type(str(ships(await raid.wave(), 1)[0])))["text"]
    elsewhere = world.cat.at(world.guild.create_text_channel("other"))
    abroad = world.join(world.cat, *await world.server())
    stranger = await abroad.open_board(await abroad.start())
    for command in (
        {"do": "open", "subject": f"e{raid.id}"},
        {"do": "fire", "game": (await raid.wave()).id, "seen": 0, "squares": [9]},
    ):
        assert "someone else's" in (await stranger.do(**command))["text"]
    forged = await world.press(
        elsewhere, await elsewhere.slash("help"), f"sb:raid-panel:{raid.id}:0:"
    )
    assert "doesn't work here" in forged.text


@pytest.mark.parametrize(("age", "expected"), [(60, range(6, 13)), (3700, range(3, 5))])
async def test_a_post_over_an_hour_old_is_edited_every_three_seconds(world, age, expected):
    raid = await Raid.begun(world)
    await world.pass_time(age)
    squares, before = water(await raid.wave(), 1)[:12], edits(world)
    for turn, square in enumerate(squares):
        await raid.fire((world.ann, world.bob)[turn % 2], square)
        await world.pass_time(1)
    assert edits(world) - before in expected
    await world.pass_time(4)
    assert f"bob fired at {squares[-1]}" in raid.board.text


async def test_a_deleted_members_sinking_is_credited_to_nobody_else(world):
    raid = await Raid.begun(world, rules="grid")
    wave = await raid.wave()
    await raid.fire(world.ann, water(wave, 1)[0])
    await raid.fire(world.bob, ships(wave, 1)[-1])
    await world.bob.erase()
    await wait(world, 5)
    assert "Patrol boat: A former player" in raid.board.text
    assert "ann" not in raid.board.text


async def test_ending_it_says_that_its_score_stands(world):
    raid = await Raid.begun(world, rules="grid")
    await raid.fire(world.bob, ships(await raid.wave(), 1)[-1])
    assert "its score so far stands" in (await world.admin.slash("seabattle-admin end")).text
    await wait(world, 5)
    assert "1 ship sunk" in raid.board.text
