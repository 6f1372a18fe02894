"""An open hunt's fleet stays hidden until it closes, and its members can leave no trace."""

import json

import pytest

from tests.support.bot.hunts import GRID_FLEET, JOIN, hide, sink
from tests.support.bot.secrecy import SHOTS, seen_by, transcripts
from tests.support.bot.world import HOUR, MINUTE


async def test_the_fleet_shows_in_nothing_that_others_receive_until_the_close(tmp_path, errors):
    async def script(world, fleet):
        ann, bob, cat = world.ann, world.bob, world.cat
        post = await hide(ann, fleet, rules="classic")
        await sink(cat, post)
        board = await bob.click(post, JOIN)
        for square in SHOTS[:5]:
            await bob.type(board, square)
        for action in ("hint", "review", "fleet"):
            await world.press(bob, board, f"sb:{action}:{board.game_id}:5:")
        await world.press(bob, board, f"sb:review:{board.game_id - 1}:0:")
        for command in ("status", "review", "games", "data"):
            await bob.slash(command)
        await bob.slash("stats", player=cat.actor)
        await bob.summary(player=cat.actor)
        in_pictures = seen_by(world, bob)
        await bob.click(await bob.slash("settings"), "Text mode: turn on")
        await bob.click(post, JOIN)
        await world.pass_time(MINUTE)
        assert "cat · 17 shots" in post.text
        yield in_pictures, seen_by(world, bob), await bob.suggestions("")
        await world.pass_time(10 * MINUTE)
        yield post.text

    (open_one, closed_one), (open_other, closed_other) = await transcripts(tmp_path, script)
    assert open_one == open_other
    assert closed_one != closed_other


async def test_an_export_holds_a_members_part_in_a_hunt_and_nobody_elses(world):
    ann, bob = world.ann, world.bob
    await sink(bob, await hide(ann), misses=2)
    hider, hunter = [(await one.slash("data")).files[0][0].decode() for one in (ann, bob)]
    assert json.loads(hider)["event_members"][0]["name"] == "ann"
    assert GRID_FLEET in hider
    assert json.loads(hunter)["event_members"][0]["score"] == 11
    assert GRID_FLEET not in hunter
    assert str(bob.id) not in hider
    assert str(ann.id) not in hunter


@pytest.mark.postgres_too
async def test_deleting_data_takes_the_names_away_and_earns_no_go_at_a_known_fleet(world):
    ann, bob = world.ann, world.bob
    post = await hide(ann)
    await sink(bob, post)
    await world.pass_time(15)
    assert "**ann**" in post.text
    assert "bob" in post.text
    for player in (ann, bob):
        await player.erase()
        assert "before deleting your data" in (await player.click(post, JOIN)).text
    await world.pass_time(15)
    assert "A player hid" in post.text
    assert "Nobody has finished" in post.text
    stored = str(await world.dump())
    assert not any(trace in stored for trace in (str(ann.id), str(bob.id), "'ann'", "'bob'"))
    await sink(world.cat, post, misses=3)
    for _ in range(2):
        await world.pass_time(HOUR)
    assert "cat wins" in post.text
    assert (await world.dump())["traces"] == []
    await world.cat.erase()
    await world.pass_time(15)
    assert "cat" not in post.text


async def test_a_member_who_opts_out_of_leaderboards_is_not_named(world):
    post = await hide(world.ann)
    await sink(world.bob, post)
    await sink(world.cat, post, misses=1)
    await world.pass_time(11 * MINUTE)
    assert "bob wins" in post.text
    for player in (world.ann, world.bob):
        await player.click(await player.slash("settings"), "Leaderboards: turn off")
    await world.pass_time(50)
    assert "A former player wins" in post.text
    assert "`2.` cat" in post.text
    assert "bob" not in post.text
    assert "**ann**" not in post.text
