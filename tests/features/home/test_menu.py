"""The home menu, and the ways from it into a game."""

import re

import pytest

from bot.words.events.kinds import KIND_WORDS
from tests.support.bot.seasons import fix_puzzles, score
from tests.support.bot.world import DAY, ships, water

FIVE = ["Resume", "Play today", "Play the computer", "Play someone", "Events"]


def menus(shown):
    items = (item for row in shown._message.components for item in row["components"])
    return {item["placeholder"]: item for item in items if "placeholder" in item}


def chosen(shown):
    options = (one for menu in menus(shown).values() for one in menu.get("options", ()))
    return [one["value"] for one in options if one["default"]]


async def test_a_newcomer_fires_within_four_taps_in_private_with_their_ships_in_view(world):
    commands = world.bot.tree.get_command("seabattle").commands
    door = await world.ann.slash(commands[0].name)
    assert commands[0].name == "play"
    assert door.ephemeral
    for label in ("Play the computer", "Start battle", "E", "E5"):
        await world.ann.click(door, label)
    assert (await world.match(door)).shots_by(0) == 1
    assert re.search(r"Your fleet.*Carrier", door.files[0][1])
    assert world.public() == []
    assert [one.id for one in world.private(world.ann)] == [door.id]


async def test_the_menus_describe_each_level_and_are_remembered(world):
    ann = world.ann
    panel = await ann.page("play", "Play the computer")
    assert all(
        one["description"] for menu in ("Level", "Rules") for one in menus(panel)[menu]["options"]
    )
    await ann.select(panel, "expert")
    assert "Expert ★★★★★☆" in panel.text
    assert panel.files[-1][1] == "Expert"
    await ann.type(panel, fleet := "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2")
    await ann.select(panel, "hard")
    assert chosen(panel) == ["hard", "classic"]
    assert "🔒" in panel.text
    assert " ".join(map(str, (await world.match(panel)).game.fleets[0])) == fleet
    await world.restart()
    assert chosen(await ann.page("play", "Play the computer")) == ["hard", "classic"]
    assert chosen(await world.bob.page("play", "Play the computer")) == ["normal", "classic"]


async def test_a_private_game_can_be_shown_in_the_channel_at_any_shot(world):
    ann = world.ann
    await ann.select(await ann.page("play", "Play someone"), "grid")
    panel = await ann.page("play", "Play the computer")
    assert chosen(panel) == ["normal", "grid"]  # Grid has no setup panel to hold the menus.
    await ann.click(panel, "Start battle")
    await ann.fire(panel, "A1")
    await world.double_tap(ann, panel, "Show in channel")
    (board,) = world.public()
    await ann.fire(panel, "G7")
    assert "G7: " in board.text
    assert "Your fleet" not in board.files[0][1]


async def test_the_door_shows_what_is_waiting_and_what_is_open_in_this_channel(world):
    assert (await world.ann.slash("play")).enabled == FIVE[1:]
    await world.serve_page()
    _, first, second = await world.duel(rules="grid")
    await world.cat.slash("challenge")
    await world.cat.slash("hunt")
    await world.cat.slash("tournament")
    door = await first.slash("play")
    assert (door.enabled, menus(door)) == ([*FIVE, "Open board"], {})
    assert "**Your turn**\n**ann** vs **bob**" in door.text
    assert (await world.tab().follow(door.buttons["Open board"]["url"])).scene["is_due"]
    assert "to fire" in (await first.click(door, "Resume")).text
    assert "**cat**'s open challenge" in (await second.slash("play")).text
    assert "cat's open challenge" in (await second.page("play", "Play someone")).buttons

    events, new = (
        await first.click(door, "Events"),
        ["New hunt", "New raid", "New arena", "New tournament"],
    )
    assert list(events.buttons) == ["Join the hunt", "See the tournament", *new]
    assert "Open hunt" in (await first.click(events, "Join the hunt")).text
    other = world.guild.create_text_channel("other")
    for label in new:
        events = await second.at(other).page("play", "Events")
        assert all(one.about.translated() in events.text for one in KIND_WORDS.values())
        assert len(events.buttons) == len(new) + len(world.public(other))
        await second.at(other).click(events, label)
    assert len(world.public(other)) == len(new)


async def test_a_friend_is_challenged_from_the_door_by_the_chosen_rules(world):
    door = await world.ann.select(await world.ann.page("play", "Play someone"), "grid")
    picker = menus(door)["Challenge a friend"]["custom_id"]
    await world.ann.actor.select(door, [world.bob.actor], custom_id=picker)
    (offer,) = world.public()
    assert offer.pings == [world.bob.id]
    assert "Grid" in offer.text


async def test_a_duels_setup_panel_turns_into_a_place_to_play_and_the_board_follows(world):
    ann, bob = world.ann, world.bob
    board = await ann.slash("challenge", opponent=bob.actor)
    panels = {bob: await bob.click(board, "Accept"), ann: await ann.click(board, "My fleet")}
    for player, panel in panels.items():
        await player.click(panel, "Start battle")
    match = await world.match(board)
    first, second = (ann, bob) if match.game.turn == 0 else (bob, ann)
    assert "A" in panels[first].enabled
    assert "A" not in panels[second].enabled
    await first.fire(panels[first], target := ships(match, 1 - match.game.turn)[0])
    assert all(f"🔥 **{target}: hit!**" in one.text for one in (board, *panels.values()))
    assert "A" in panels[second].enabled
    assert len(world.private(second)) == 1
    await second.resign(panels[second])
    assert all("resigned" in one.text for one in (board, *panels.values()))


@pytest.mark.parametrize("options", [{}, {"rules": "grid", "salvo": True}])
async def test_a_board_has_three_lines_and_a_result_four_above_the_career(world, options):
    duel, first, _ = await world.duel(**options)
    boards = [duel, await world.cat.start(**options), await world.admin.slash("daily")]
    assert [len(one.content.splitlines()) for one in boards] == [3, 3, 3]
    if not options:
        await first.fire(duel, water(match := await world.match(duel), 1 - match.game.turn)[0])
        assert len(duel.content.splitlines()) == 3
        await world.finish(duel, world.ann, world.bob)
        await world.cat.win(boards[1])
        await world.admin.win(boards[2])
        for *result, career in (one.content.splitlines() for one in boards):
            assert len(result) <= 4
            assert "Cadet +" in career


async def test_shared_results_carry_a_way_to_play(world):
    await world.ann.win(daily := await world.ann.slash("daily"), misses=12)
    shared = await world.ann.click(daily, "Share")
    assert [len(row) for row in shared.text.splitlines()[1:]] == [17, 4, 3, 3, 2]  # No grid.
    assert "daily #1" in (await world.bob.click(shared, "Play today")).text
    await world.cat.win(
        won := await world.cat.slash("new", rules="grid", level="hard", private=True)
    )
    await world.double_tap(world.cat, won, "Share")
    _, boast = world.public()
    again = await world.bob.click(boast, "Play the computer")
    assert "**cat** beat the computer" in boast.text
    assert "Grid · Hard" in again.text


@pytest.mark.parametrize(("wait", "is_pinged"), [(60, False), (61, True)])
async def test_a_challenge_accepted_after_a_minute_pings_its_maker(world, wait, is_pinged):
    board = await world.ann.slash("challenge", opponent=world.bob.actor)
    await world.pass_time(wait)
    await world.bob.click(board, "Accept")
    assert [one.pings for one in world.public()[1:]] == [[world.ann.id]] * is_pinged


async def test_the_leaderboard_opens_on_the_table_that_most_members_have_lately_played_for(world):
    await fix_puzzles(world)
    await world.finish((await world.duel(rules="grid"))[0], world.ann, world.bob)
    await score(world.ann, 30, 1)
    assert "Ratings · Grid" in (await world.cat.slash("leaderboard")).content.splitlines()[0]
    await world.pass_time(8 * DAY)
    await score(world.ann, 30, 9)
    assert "January 2026" in (await world.cat.slash("leaderboard")).content.splitlines()[0]
