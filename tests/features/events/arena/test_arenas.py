"""An evening of quick duels in which nobody is knocked out."""

import json

import discord
import pytest

from tests.support.bot.events import TICK, Arena, wait
from tests.support.bot.world import HOUR, MINUTE, jump
from tests.support.pages import rows_of, subjects


async def test_games_appear_on_open_panels_and_wins_earn_two_then_four(world):
    ann, bob = world.ann, world.bob
    arena = await Arena.opened(world, ann, bob, minutes=15)
    earned = []
    for loser in (bob, bob, bob, ann, bob):
        assert all("to fire" in panel.text for panel in arena.panels.values())
        await arena.beat(loser)
        assert "Your next game will appear here" in arena.panels[ann].text
        earned.append((await arena.points())["ann"])
        await wait(world, 5)
    assert earned == [2, 4, 8, 8, 10]
    assert [len(world.private(one)) for one in (ann, bob)] == [1, 1]
    await wait(world, 5)
    assert "`1.` ann · 10 points\n`2.` bob · 2 points" in arena.post.text
    assert "is to fire" in arena.post.files[0][1]
    assert len(world.public()) == 1


@pytest.mark.postgres_too
async def test_an_evening_of_fifteen_leaves_a_post_and_a_podium_and_a_title(world):
    players = [world.ann, *(world.join(f"m{number}") for number in range(14))]
    arena = await Arena.opened(world, *players[:-1], minutes=15)
    await arena.join(players[-1])  # A latecomer, who is the odd one out.
    first = await arena.game_of(world.ann)
    (rival,) = (one for one in players[1:] if one.id in first.players)
    await arena.beat(rival)
    await wait(world, 5)
    assert (await arena.game_of(players[-1])).players == (players[-1].id, rival.id)
    await arena.beat(rival)
    await wait(world, 5)
    await arena.beat(players[-1])
    await wait(world, 80)  # Everyone else walks away.
    await world.pass_time(15 * MINUTE)
    await wait(world, 40)
    post, podium = world.public()
    assert post.id == arena.post.id
    assert "Champion of the arena" in podium.text
    assert "Place 1: " in podium.files[0][1]
    assert "New arena" in post.buttons
    assert "1 arena won" in (await world.ann.summary()).text
    await world.admin.slash("seabattle-admin exclude", player=world.ann.actor)
    await wait(world, 5)
    assert "ann" not in post.text + podium.text
    assert "arena won" not in (await world.ann.summary()).text


async def test_only_a_silent_player_is_pinged_and_missing_a_turn_loses_and_pauses(world):
    ann, bob = world.ann, world.bob
    arena = await Arena.opened(world, ann, bob, rules="classic")
    await ann.click(arena.panels[ann], "Start battle")
    await bob.type(arena.panels[bob], "A1-A5 A1-A4 E1-E3 G1-G3 I1-I2")  # It clashes.
    await wait(world, 42.5)
    assert len(world.public()) == 1
    assert (await arena.game_of(ann)).phase == "setup"
    await wait(world, 5)
    match = await arena.game_of(ann)
    assert match.phase == "battle"
    assert str(match.game.fleets[match.players.index(bob.id)][1]) != "A1-A4"
    late, other = (ann, bob) if match.players[match.game.turn] == ann.id else (bob, ann)
    await wait(world, 10)
    assert len(world.public()) == 1
    await wait(world, 7.5)
    assert world.public()[1].pings == [late.id]
    await wait(world, 20)
    assert len(world.public()) == 1
    assert "You are paused" in arena.panels[late].text
    assert (await arena.points())[other.actor.name] == 2
    assert not await arena.game_of(other)
    await late.click(arena.panels[late], "Join")
    await world.pass_time(TICK)
    assert all("Start battle" in panel.buttons for panel in arena.panels.values())


async def test_a_fleet_left_alone_is_played_as_it_stands_and_a_ping_leads_to_the_game(world):
    arena = await Arena.opened(world, world.ann, world.bob, rules="classic")
    dealt = (await arena.game_of(world.ann)).game.fleets
    await world.restart()
    await wait(world, 20)
    ping = world.public()[1]
    assert "Start battle" in (await world.bob.click(ping, "Play")).buttons
    await wait(world, 40)
    match = await arena.game_of(world.ann)
    assert (match.phase, match.game.fleets) == ("battle", dealt)


async def test_a_game_that_outlasts_the_arena_is_played_out_for_no_points(world):
    arena = await Arena.opened(world, world.ann, minutes=15)
    await world.pass_time(15 * MINUTE - 10)
    await arena.join(world.bob)
    await wait(world, 10)
    assert "This arena is over" in arena.post.text
    arena.panels[world.ann] = await world.ann.click(await world.ann.slash("games"), "Play 1")
    await arena.beat(world.bob)
    await wait(world, 5)
    assert await arena.points() == {"ann": 0, "bob": 0}
    assert not await arena.game_of(world.ann)
    assert "Played 1 · won 1" in (await world.ann.summary()).text
    assert len(world.public()) == 1


@pytest.mark.postgres_too
async def test_a_win_just_after_the_clock_jumps_ahead_earns_its_points(world):
    arena = await Arena.opened(world, world.ann, world.bob, minutes=15)
    jump(world, HOUR)
    await arena.beat(world.bob)
    assert await arena.points() == {"ann": 2, "bob": 0}


async def test_pausing_takes_effect_after_the_game(world):
    arena = await Arena.opened(world, world.ann, world.bob)
    assert "once your game is over" in (await world.ann.click(arena.post, "Pause")).text
    assert "not joined" in (await world.cat.click(arena.post, "Pause")).text
    await arena.beat(world.bob)
    await wait(world, 10)
    assert not await arena.game_of(world.ann)
    assert "⏸️" in arena.post.text


async def test_an_outage_puts_off_the_end_and_costs_no_game(world):
    arena = await Arena.opened(world, world.ann, world.bob, minutes=15)
    match = await arena.game_of(world.ann)
    await world.restart(HOUR)
    await wait(world, 5)
    assert (await arena.game_of(world.ann)).id == match.id
    assert "Join" in arena.post.buttons
    await arena.beat(world.bob)
    assert (await arena.points())["ann"] == 2


async def test_it_starts_when_it_says_without_those_who_have_left(world):
    question = await world.ann.slash("arena", starts="at 8", rules="grid", minutes=45)
    arena = Arena(world, await world.ann.click(question, question.enabled[-1]))
    await arena.join(world.ann, world.cat, world.bob)
    await wait(world, 5)
    assert "3 have joined" in arena.post.text
    assert "has an arena then" in (await world.bob.slash("arena", starts="20:30")).text
    world.guild.remove_member(world.cat.actor)
    await world.go_to("2026-01-01T19:59:50Z")
    assert not await arena.game_of(world.ann)
    await wait(world, 15)
    assert (await arena.game_of(world.ann)).players == (world.ann.id, world.bob.id)


async def test_its_organiser_can_call_it_off_until_a_game_is_played_and_a_manager_after(world):
    arena = await Arena.opened(world, world.ann, world.bob)
    assert "Call off" not in (await world.bob.click(arena.post, "Standings")).buttons
    question = await world.ann.click(await world.ann.click(arena.post, "Standings"), "Call off")
    await arena.beat(world.ann)
    assert "Manage Server" in (await world.ann.click(question, "Yes, call it off")).text
    table = await world.admin.click(arena.post, "Standings")
    await world.admin.click(await world.admin.click(table, "Call off"), "Yes, call it off")
    await wait(world, 5)
    assert "called off" in arena.post.text
    assert len(world.public()) == 1


async def test_deleting_ones_data_resigns_the_game_and_leaves_the_post(world):
    arena = await Arena.opened(world, world.ann, world.bob)
    await arena.beat(world.ann)
    await wait(world, 10)
    exported = (await world.bob.slash("data")).files[0][0].decode()
    assert json.loads(exported)["event_members"][0]["score"] == 2
    assert str(world.ann.id) not in exported
    await world.bob.erase()
    await wait(world, 10)
    assert await arena.points() == {"ann": 2}
    assert "bob" not in arena.post.text


async def test_pages_join_follow_into_each_game_and_watch_only_this_arena(world):
    await world.serve_page()
    arena = await Arena.opened(world, world.ann)
    tab, watcher = await world.bob.open_board(arena.post), await world.cat.open_board(arena.post)
    await tab.press("Join")
    await world.pass_time(TICK)
    match = await arena.game_of(world.bob)
    assert (await tab.now())["next"] == f"g{match.id}"
    scene = await watcher.now()
    assert [row["name"] for row in rows_of(scene, "Standings")] == ["ann", "bob"]
    seen = await watcher.do("open", subject=subjects(scene, "Games under way")[0])
    assert seen["is_watching"]
    assert [one["ships"] for one in seen["waters"]] == [[], []]
    await tab.do("open", subject=f"g{match.id}")
    await tab.press("Resign")
    assert tab.labels == ["Pause", "Standings"]
    await wait(world, 5)
    assert (await tab.now())["next"] == f"g{(await arena.game_of(world.bob)).id}"
    hidden = {world.cat.actor: discord.PermissionOverwrite(view_channel=False)}
    other = world.guild.create_text_channel("other", overwrites=hidden)
    elsewhere = Arena(world, await world.admin.at(other).slash("arena"))
    for command in (
        {"do": "open", "subject": f"e{elsewhere.id}"},
        {"do": "arena-join", "event": elsewhere.id},
    ):
        assert "someone else's" in (await watcher.do(**command))["text"]


async def opponent_of(arena, player):
    match = await arena.game_of(player)
    return match and next(
        one for one in arena.panels if one.id in match.players and one is not player
    )


async def test_two_who_have_just_met_wait_for_others_who_are_about_to_finish(world):
    arena = await Arena.opened(world, world.ann, world.bob, world.cat, world.join("dan"))
    first = await opponent_of(arena, world.ann)
    other = next(one for one in arena.panels if one not in (world.ann, first))
    await arena.beat(first)
    await wait(world, 10)
    assert not await arena.game_of(world.ann)
    await arena.beat(other)
    await wait(world, 5)
    assert await opponent_of(arena, world.ann) not in (None, first)


async def test_two_who_have_just_met_wait_for_twenty_seconds_at_most(world):
    arena = await Arena.opened(world, world.ann, world.bob, world.cat, world.join("dan"))
    first = await opponent_of(arena, world.ann)
    await arena.beat(first)
    await wait(world, 17.5)
    assert not await arena.game_of(world.ann)
    await wait(world, 5)
    assert await opponent_of(arena, world.ann) is first


async def test_joining_again_sends_nothing_to_those_who_watch_the_table(world):
    await world.serve_page()
    arena = await Arena.opened(world, world.ann)
    watcher = await world.cat.open_board(arena.post)
    await wait(world, 15)
    before = (await watcher.now(), len(watcher.received))
    await arena.join(world.ann)
    await wait(world, 5)
    assert (await watcher.now(), len(watcher.received) - 1) == before


async def test_early_joiners_are_told_of_one_ping_whose_button_leads_to_their_game(world):
    arena = await Arena.opened(world, world.ann, world.bob, starts="in 60 minutes")
    assert "tap **Play** on my ping" in arena.panels[world.ann].text
    await world.pass_time(55 * MINUTE)
    await arena.join(world.cat)
    assert "will appear here" in arena.panels[world.cat].text
    await world.pass_time(5 * MINUTE - 2 * TICK)
    await wait(world, 5)
    _post, call = world.public()
    assert call.pings == [world.ann.id, world.bob.id]
    assert "to fire" in (await world.ann.click(call, "Play")).text


@pytest.mark.postgres_too
async def test_a_panels_words_and_buttons_agree_after_a_pause_and_after_the_end(world):
    await world.serve_page()
    arena = await Arena.opened(world, world.ann, minutes=15)
    await world.pass_time(14 * MINUTE)
    await arena.join(world.ann, world.bob)
    tab = await world.ann.open_board(arena.panels[world.ann])
    await world.ann.click(arena.post, "Pause")
    await arena.beat(world.bob)
    await wait(world, 5)
    paused = arena.panels[world.ann]
    assert "**Join** brings you back" in paused.text
    for labels in (paused.buttons, (await tab.now()) and tab.labels):
        assert ("Join" in labels, "Pause" in labels) == (True, False)
    await wait(world, 60)
    for panel in arena.panels.values():
        assert "This arena is over" in panel.text
        assert not {"Join", "Pause"} & set(panel.buttons)
    assert "This arena is over" in (await tab.now())["result"][-1]
    assert not {"Join", "Pause"} & set(tab.labels)


async def test_the_page_says_who_has_won_on_either_side(world):
    await world.serve_page()
    arena = await Arena.opened(world, world.ann, world.bob)
    tabs = [await one.open_board(panel) for one, panel in arena.panels.items()]
    assert [tab.scene["own"] for tab in tabs] == [0, 1]
    await arena.beat(world.ann)
    assert [(await tab.now())["is_won"] for tab in tabs] == [False, True]


async def test_a_server_may_have_five_open(world):
    answers = [
        await world.join(f"m{n}").at(world.guild.create_text_channel(f"c{n}")).slash("arena")
        for n in range(6)
    ]
    assert ["Join" in one.buttons for one in answers] == [True] * 5 + [False]
    assert "as many arenas open as it may" in answers[-1].text


@pytest.mark.parametrize("how", ["delete", "exclude", "opt out"])
async def test_nobody_inherits_the_win_of_a_champion_who_goes_unnamed(world, how):
    arena = await Arena.opened(world, world.ann, world.bob, minutes=15)
    for loser in (world.bob, world.bob, world.ann):
        await wait(world, 5)
        if loser is world.ann:
            await loser.click(arena.post, "Pause")
        await arena.beat(loser)
    await world.pass_time(15 * MINUTE)
    await wait(world, 5)
    if how == "delete":
        await world.ann.erase()
    elif how == "exclude":
        await world.admin.slash("seabattle-admin exclude", player=world.ann.actor)
    else:
        await world.ann.click(await world.ann.slash("settings"), "Leaderboards: turn off")
    await wait(world, 60)
    for post in world.public():
        assert "Champion of the arena: **A former player**" in post.text
    assert "`2.` bob" in arena.post.text
    assert "arena won" not in (await world.bob.summary()).text


async def test_a_pages_own_join_and_pause_show_at_once(world):
    await world.serve_page()
    tab = await world.bob.open_board((await Arena.opened(world)).post)
    for label in ("Join", "Pause", "Join"):
        await tab.press(label)
        assert label not in tab.labels


async def test_a_crowd_is_paired_at_one_look_though_it_takes_several_transactions(
    world, monkeypatch
):
    monkeypatch.setattr("seabattle.features.events.arena.kind.MOST_GAMES_AT_ONCE", 1)
    players = [world.ann, *(world.join(f"m{number}") for number in range(5))]
    arena = await Arena.opened(world, *players, starts="in 10 minutes")
    await world.pass_time(10 * MINUTE)
    await world.env.settle()
    games = [await arena.game_of(one) for one in players]
    assert len({game.id for game in games}) == 3
    assert len({game.created_at for game in games}) == 1
