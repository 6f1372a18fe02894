"""Find an opponent: take a fleet that is waiting, or leave one."""

import asyncio
import json
import re
from random import Random

import pytest

from seabattle.engine import GRID, Level
from seabattle.features.private_duel import finding
from seabattle.hosting.installation import Installation
from seabattle.members import preferences
from seabattle.play import games, matches
from seabattle.privacy import retention
from seabattle.servers import server_choices
from tests.support.bot.events import wait
from tests.support.bot.private_duels import PAUSE, agree, find, hunt, pings, play_someone
from tests.support.bot.world import DAY, HOUR, MINUTE
from tests.support.stopped_clock import HERE, START, members

LEFT = "your fleet is left for whoever looks next"


@pytest.fixture
async def far(world):
    """A member of another server."""
    return world.join("faraway", *await world.server())


async def own_panel(player, game_id):
    return await player.world.press(player, await player.slash("help"), f"sb:play:{game_id}:0:")


@pytest.mark.postgres_too
async def test_one_leaves_a_fleet_and_the_next_plays_it_at_once_for_a_rating(world):
    ann, bob = world.ann, world.bob.at(world.guild.create_text_channel("other"))
    waiting = await find(ann, "classic")
    assert LEFT in waiting.text
    assert list(waiting.buttons)[:2] == ["Play the computer", "Play today"]
    game_id, fleet = 1, (await world.match(1)).game.fleets[0]
    await world.restart(6 * DAY)

    setup = await bob.click(await play_someone(bob, "classic"), "Find an opponent")
    await bob.type(setup, "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2")
    panel = await bob.click(setup, "Start battle")
    assert "**ann** vs **bob** · Classic · daily pace · rated" in panel.text
    match = await world.match(panel)
    assert (match.id, match.game.fleets[0], str(match.game.fleets[1][0])) == (1, fleet, "A1-A5")
    await hunt(bob, panel, misses=2)
    await wait(world, 5)
    (ping,) = world.public()
    assert "ann wins" in (await hunt(ann, await ann.click(ping, "Play"))).text
    await wait(world, 5)
    assert (pings(world), pings(world, bob.channel)) == ([[ann.id]], [[bob.id]])
    assert "📈" in panel.text
    assert "Review" in (await bob.click(world.public(bob.channel)[0], "Result")).buttons
    assert "someone else's" in (await world.cat.click(ping, "Play")).text
    assert (await world.match(game_id)).is_over


async def test_only_the_same_rules_match_and_nobody_takes_their_own(world):
    panels = [await find(world.ann), await find(world.ann), await find(world.bob, "ten")]
    assert all(LEFT in one.text for one in panels)
    assert "open challenge" not in str((await world.cat.page("play", "Play someone")).buttons)
    assert (await find(world.cat)).game_id == 1
    assert "**ann** vs **cat**" in panels[0].text
    assert LEFT in panels[1].text


async def test_a_member_may_leave_three_and_withdraw_one_and_still_take_anothers(world):
    panels = [await find(world.ann) for _ in range(3)]
    assert "left 3 fleets already" in (await find(world.ann)).text
    await find(world.bob, "ten")
    assert "**bob** vs **ann**" in (await find(world.ann, "ten")).text
    assert "Your fleet is withdrawn" in (await world.ann.click(panels[0], "Withdraw")).text
    assert LEFT in (await find(world.ann)).text
    assert (await find(world.cat)).game_id == 2
    assert "Accept" in (await world.ann.slash("challenge")).buttons


@pytest.mark.postgres_too
async def test_a_fleet_waits_a_week_and_is_then_forgotten(world):
    await find(world.ann)
    await world.pass_time(7 * DAY - MINUTE)
    assert "No opponent yet" in (await world.ann.slash("games")).text
    await world.pass_time(MINUTE + 3)
    assert "Nobody took this fleet" in (await own_panel(world.ann, 1)).text
    assert LEFT in (await find(world.bob)).text
    for _ in range(2):
        await world.pass_time(7 * DAY + HOUR)
    await world.pass_time(2 * HOUR)
    stored = await world.dump()
    assert stored["games"] == stored["waiting_fleets"] == world.public() == []


async def test_an_unfinished_placing_holds_nobody_up_and_is_resumed(world):
    setup = await world.ann.click(await play_someone(world.ann, "classic"), "Find an opponent")
    assert LEFT in (await find(world.bob, "classic")).text
    again = await world.ann.click(await play_someone(world.ann, "classic"), "Find an opponent")
    assert again.game_id == setup.game_id
    assert "**bob** vs **ann**" in (await world.ann.click(again, "Start battle")).text


async def test_other_servers_take_both_members_consent_and_ones_own_comes_first(world, far):
    await find(far)
    await agree(world.ann)
    assert LEFT in (await find(world.ann)).text
    assert "unrated · private" in (await agree(far)).text
    await find(far)
    await find(world.bob)
    assert "**bob** vs **ann**" in (await find(world.ann)).text
    await far.click(await play_someone(far), "Stop playing other servers")
    assert LEFT in (await find(world.ann)).text


@pytest.mark.postgres_too
@pytest.mark.parametrize("who", ["leaver", "finder"])
async def test_a_manager_can_switch_other_servers_off(world, far, who):
    for player in (world.ann, far):
        await agree(player)
    first, second = (world.ann, far) if who == "leaver" else (far, world.ann)
    await find(first)
    panel = await world.admin.slash("seabattle-admin settings")
    await world.admin.click(panel, "Other servers: turn off")
    assert "other servers" not in str((await play_someone(world.ann)).buttons)
    await second.click(await find(second), "Withdraw")
    await world.admin.click(panel, "Other servers: turn on")
    assert "unrated" in (await find(second)).text


@pytest.mark.postgres_too
async def test_strangers_learn_nothing_of_each_other_and_are_pinged_at_home(world, far):
    await world.serve_page()
    await far.select(await far.page("play", "Play someone"), "grid")
    await far.select(await far.slash("settings"), "de")
    await world.press(far, await far.slash("help"), "sb:other-servers:0:1:")
    await world.press(far, await far.slash("help"), "sb:find-opponent:0:0:")
    await agree(world.ann)
    panel = await find(world.ann)
    assert re.search(r"\*\*[A-Z][a-z]+ \d+\*\* vs \*\*[A-Z][a-z]+ \d+\*\*", panel.text)
    tab = await world.ann.open_board(panel)
    await hunt(world.ann, panel, misses=1)
    await wait(world, 5)
    (ping,) = world.public(far.channel)
    assert (ping.pings, list(ping.buttons)) == ([far.id], ["Spielen"])
    await far.click(ping, "Spielen")
    for square in [one for ship in (await world.match(1)).game.fleets[1] for one in ship.squares]:
        await far.slash("fire", square=str(square))
    await wait(world, 15)
    assert (await world.match(1)).is_over
    await tab.do("review", game=1)
    await tab.do("open", subject="")

    async def all_seen_by(player):
        for command in ("games", "review", "stats", "leaderboard", "data"):
            exported = (await player.slash(command)).files
        shown = [*world.public(player.channel), *world.private(player)]
        told = [(one.text, one.buttons, [alt for _, alt in one.files]) for one in shown]
        return f"{told} {json.loads(exported[0][0])}"

    for player, other in ((world.ann, far), (far, world.ann)):
        seen = await all_seen_by(player) + (str(tab.received) if player is world.ann else "")
        secrets = (other.actor.name, other.id, other.channel.id, other.actor.guild.id)
        assert [one for one in secrets if re.search(rf"\b{one}\b", seen)] == []
    stored = await world.dump()
    assert {
        (row["guild_id"], row["user_id"]) for row in stored["duelists"] + stored["members"]
    } == {(one.actor.guild.id, one.id) for one in (world.ann, far)}
    assert "no unfinished game" in (await world.admin.slash("seabattle-admin end")).text


async def test_outside_a_server_it_asks_for_consent_first(world, far):
    chat = world.ann.at(world.group_chat())
    assert "choose to play other servers first" in (await find(chat)).text
    await agree(chat)
    waiting = await find(chat)
    assert LEFT in waiting.text
    assert "ping" not in waiting.text


@pytest.mark.postgres_too
async def test_never_meeting_again_holds_both_ways_and_after_the_others_deletion(world):
    await find(world.ann)
    panel = await hunt(world.bob, await find(world.bob))
    await hunt(world.ann, await own_panel(world.ann, 1), misses=20)
    blocked = await world.bob.click(panel, "Never meet again")
    assert "can't have a rematch" in (await world.press(world.ann, panel, "sb:rematch:1:0:")).text
    assert str(world.ann.id) not in (await world.bob.slash("data")).files[0][0].decode()
    await world.ann.erase()
    for player in (world.ann, world.bob, world.ann):
        assert LEFT in (await find(player)).text
    assert "**ann** vs **cat**" in (await find(world.cat)).text
    assert "Undo" in blocked.buttons


async def test_a_block_can_be_undone_and_meanwhile_silences_the_opponent(world):
    await find(world.ann)
    panel = await find(world.bob)
    other = await own_panel(world.ann, 1)
    await world.ann.click(await world.ann.click(other, "Say"), "Good luck")
    blocked = await world.bob.click(await world.bob.click(panel, "Say"), "Never meet again")
    await world.pass_time(MINUTE)
    sent = await world.ann.click(await world.ann.click(other, "Say"), "Thanks")
    assert "You said" in sent.text
    assert "💬" not in panel.text
    await world.bob.click(blocked, "Undo")
    await find(world.ann)
    assert LEFT not in (await find(world.bob)).text


async def test_a_rematch_keeps_each_players_place_and_name(world, far):
    for player in (world.ann, far):
        await agree(player)
        panel = await find(player)
    await hunt(far, panel)
    own = await hunt(world.ann, await own_panel(world.ann, 1), misses=20)
    title = own.text.split("\n")[0]
    await world.ann.click(own, "Rematch")
    await wait(world, 5)
    offer = world.public(far.channel)[-1]
    assert "wants a rematch" in offer.text
    rematch = await far.click(await far.click(offer, "Play"), "Rematch")
    assert rematch.text.startswith(title)
    assert own.game_id == rematch.game_id != 1
    await hunt(far, rematch)
    await wait(world, 5)
    assert pings(world)[-1] == [world.ann.id]


async def test_the_fleet_of_someone_who_has_left_or_deleted_their_data_is_not_played(world):
    await find(world.ann)
    await world.ann.erase()
    assert LEFT in (await find(world.bob)).text
    world.guild.remove_member(world.bob.actor)
    await world.pass_time(2 * MINUTE)
    assert LEFT in (await find(world.cat)).text
    assert [row["user_id"] for row in (await world.dump())["waiting_fleets"]] == [world.cat.id]


async def test_a_deadline_is_reminded_and_lost_in_each_players_own_channel(world, far):
    for player in (far, world.ann):
        await agree(player)
        panel = await find(player)
    await hunt(world.ann, panel, misses=3, leaving=9)
    for seconds in (PAUSE, 20 * HOUR, 4 * HOUR + 3, 3):
        await world.pass_time(seconds)
    assert pings(world, far.channel) == [[far.id]] * 3
    assert pings(world) == [[world.ann.id]]
    assert (await world.match(1)).winner == 1


@pytest.mark.parametrize("side", [0, 1])
async def test_a_game_outlives_one_servers_data_and_keeps_nothing_of_it(world, far, side):
    for player in (players := (far, world.ann)):
        await agree(player)
        await find(player)
    gone = players[side].actor.guild.id
    async with world.context.database.write() as connection:
        await retention.erase_server(connection, gone)
    assert str(gone) not in str(await world.dump())
    assert "A" in (await own_panel(players[1 - side], 1)).enabled


async def test_the_page_finds_leaves_and_follows_into_the_game(world):
    await world.serve_page()
    tabs = [await one.open_board(await one.start(rules="grid")) for one in (world.ann, world.bob)]
    for tab in tabs:
        await tab.do("open", subject="")
        await tab.press("Find an opponent", await tab.press("Play someone"))
        await tab.place()
        if tab is tabs[0]:
            assert LEFT in tab.scene["prompt"]
            assert tab.labels == ["Play the computer", "Play today", "Other servers", "Withdraw"]
    assert [(await tab.now())["title"] for tab in tabs] == ["ann vs bob"] * 2
    assert [(await tab.fire("A1"))["step"] for tab in tabs] == ["fire"] * 2


async def test_across_processes_each_fleet_is_taken_once_and_no_two_are_left(
    postgres_url, tmp_path
):
    installation = Installation(tmp_path, postgres_url)
    async with (
        installation.open(lambda: START, Random(1)) as one,
        installation.open(lambda: START, Random(2)) as other,
    ):
        crowd = members(12)
        for member in crowd:
            await preferences.choose_usual_game(one, member.id, GRID, Level.EASY)
        looking = (finding.begin((one, other)[n % 2], who, HERE) for n, who in enumerate(crowd))
        found = [await matches.load(one, game) for game in set(await asyncio.gather(*looking))]
    assert sorted(player for game in found for player in game.players) == [m.id for m in crowd]
    assert [game.phase for game in found] == ["battle"] * 6


@pytest.mark.postgres_too
async def test_a_fleet_can_be_taken_for_as_long_as_it_is_said_to_wait(world):
    await find(world.ann)
    await world.restart(3 * DAY)
    await world.pass_time(5 * DAY)
    assert "No opponent yet" in (await world.ann.slash("games")).text
    assert "**ann** vs **bob**" in (await find(world.bob)).text


@pytest.mark.postgres_too
async def test_a_fleet_whose_game_was_set_aside_is_forgotten(world):
    await find(world.ann)
    async with world.context.database.write() as connection:
        await games.set_aside(connection, 1, world.context.now())
    await world.pass_time(7 * DAY + HOUR)
    assert (await world.dump())["waiting_fleets"] == []


@pytest.mark.postgres_too
async def test_strangers_who_share_a_server_cannot_tell_from_its_commands(world, far):
    near = world.join(far)
    for player in (world.ann, far):
        await agree(player)
        panel = await find(player)
    await far.resign(await hunt(far, panel, leaving=1))
    duels = await near.page("stats", "Duels", player=world.ann.actor)
    assert "you have won **0**, and they have won **0**" in duels.text
    assert "no game in this channel" in (await near.slash("status")).text
    for player in (world.ann, far):
        assert "This game is over" in (await player.slash("status")).text


async def test_an_opponent_who_never_came_can_be_blocked(world):
    await find(world.ann)
    await world.bob.resign(panel := await find(world.bob))
    assert "never be matched" in (await world.bob.click(panel, "Never meet again")).text


async def test_it_is_played_only_in_a_servers_channels_for_games(world):
    await world.serve_page()
    arcade = world.guild.create_text_channel("arcade")
    await server_choices.change(world.context, world.guild.id, game_channels=(arcade.id,))
    for label in ("Find an opponent", "Invite a friend"):
        refusal = await world.ann.click(await play_someone(world.ann), label)
        assert f"duels are played in <#{arcade.id}>" in refusal.text
    assert LEFT in (await find(world.ann.at(arcade))).text


@pytest.mark.postgres_too
@pytest.mark.parametrize("side", [0, 1])
async def test_a_player_who_deletes_their_data_leaves_no_channel_in_the_game(world, far, side):
    for player in (players := (far, world.ann)):
        await agree(player)
        await find(player)
    await players[side].erase()
    await wait(world, 10)
    assert str(players[side].channel.id) not in str(await world.dump("games"))
    other = players[1 - side]
    result = await other.click(world.public(other.channel)[-1], "Result")
    assert list(result.buttons) == ["Play someone"]
