"""At daily pace nobody waits for a turn, and nobody else can tell what has been fired ahead."""

import json

import pytest

from seabattle.hosting.installation import Installation
from tests.support.bot.events import wait
from tests.support.bot.private_duels import PAUSE, hunt, pings
from tests.support.bot.tournaments import TournamentDriver, run_out_of_time
from tests.support.bot.world import DAY, HOUR, running_world, ships, water

DAILY = {"rules": "grid", "pace": "daily", "extra_shot": False}


async def side_of(world, board, player):
    return (await world.match(board)).players.index(player.id)


@pytest.mark.postgres_too
async def test_a_whole_duel_is_three_sittings_and_three_pings(world):
    ann, bob = world.ann, world.bob
    setup = await ann.slash("challenge", opponent=bob.actor, pace="daily")
    (board,) = world.public()
    assert board.pings == [bob.id]
    assert "Your fleet is ready" in (await ann.click(setup, "Start battle")).text
    await world.pass_time(5 * HOUR)

    panel = await bob.click(await bob.click(board, "Accept"), "Start battle")
    panel = await hunt(bob, panel, misses=3)
    assert "All sunk in 20 shots.** Now ann plays against that" in panel.text
    assert "I will ping you with the result" in panel.text
    assert not any(len(label) == 1 for label in panel.enabled)
    await wait(world, 5)
    assert pings(world) == [[ann.id]]
    await world.restart(5 * HOUR)

    board = await ann.click(world.public()[-1], "Play")
    match = await world.match(board)
    for number, square in enumerate(water(match, 1)[:5], 1):
        await ann.fire(board, square)
        assert (await world.match(board)).shots_by(1) == number + (match.first_side == 1)
    await hunt(ann, board)
    await wait(world, 5)
    assert "bob wins" in board.text
    assert "📈" in board.text
    assert pings(world) == [[ann.id], [bob.id]]
    replay = await bob.click(world.public()[-1], "Replay")
    assert replay.ephemeral
    assert replay.files[0][0].startswith(b"GIF")


async def test_the_other_is_pinged_once_a_player_stops_and_not_again_until_they_fire(world):
    board, first, second = await world.duel(**DAILY)
    panel = await second.click(board, "Fire ahead")
    for sitting in range(3):
        for square in water(await world.match(board), await side_of(world, board, first))[
            3 * sitting :
        ][:3]:
            await second.fire(panel, square)
            await world.pass_time(PAUSE / 2)
            assert len(pings(world)) == (sitting > 0)
        await world.pass_time(PAUSE)
    assert pings(world) == [[first.id]]
    await first.fire(board, "A1")
    await world.pass_time(PAUSE)
    assert pings(world) == [[first.id]]
    assert [one.id for one in world.public()] == [board.id]


async def test_every_way_of_firing_works_out_of_turn_and_is_answered_in_private(world):
    await world.serve_page()
    board, _first, second = await world.duel(**DAILY)
    before = board.text, board.files, board.buttons
    panel = await second.click(board, "A")
    answers = [await second.click(panel, "A1"), await second.slash("fire", square="B2")]
    answers.append(await second.type(board, "C3"))
    assert all(one.ephemeral and "Fire on!" in one.text for one in answers)
    tab = await second.open_board(board)
    assert (await tab.fire("D4"))["step"] == "fire"
    assert len(tab.untried) == 45
    assert "B2" not in await second.suggestions("B")
    assert "already" in (await second.slash("fire", square="A1")).text
    assert "You can fire ahead" in (await second.slash("games")).text
    await wait(world, 15)
    assert (board.text, board.files, board.buttons) == before
    assert len((await world.match(board)).ahead) == 4


async def test_a_key_that_was_drawn_for_the_opponent_takes_no_shot(world):
    board, first, second = await world.duel(**DAILY)
    await first.click(board, "A")
    assert (await second.click(board, "A1")).ephemeral
    assert (await world.match(board)).shots_taken == 0


async def test_a_double_tap_fires_once_and_the_opponents_shots_outdate_no_key(world):
    board, first, second = await world.duel(**DAILY)
    panel = await second.click(board, "Fire ahead")
    for square in ("A1", "A2"):
        await second.fire(panel, square)
    await second.click(panel, "B")
    await first.fire(board, "G7")
    await world.double_tap(second, panel, "B1")
    match = await world.match(board)
    assert (match.shots_fired, [str(one) for one in match.ahead]) == (2, ["A2", "B1"])
    assert len(world.private(second)) == 1


@pytest.mark.parametrize(("shots", "result"), [(0, "void"), (7, "No rating change"), (8, "📈")])
async def test_the_needed_player_loses_on_time_if_the_other_has_fired_ahead(world, shots, result):
    board, first, second = await world.duel(**DAILY)
    deadline = (await world.match(board)).timer.deadline
    await world.pass_time(HOUR)
    await hunt(second, await second.click(board, "Fire ahead"), misses=shots, leaving=9)
    assert (await world.match(board)).timer.deadline == deadline
    for seconds in (19 * HOUR + 3, 4 * HOUR + 3, 3):
        await world.pass_time(seconds)
    assert result in board.text
    assert (f"{first.actor.name} ran out of time" in board.text) == bool(shots)


@pytest.mark.parametrize("who", ["ahead", "needed"])
async def test_resigning_is_a_loss_exactly_when_its_question_said_so(world, who):
    board, first, second = await world.duel(**DAILY)
    await second.type(board, "A1")
    player, game_id = second if who == "ahead" else first, board.game_id
    question = await player.slash("resign")
    is_loss = "It counts as a loss" in question.text
    await player.click(question, "Yes, resign")
    assert is_loss == ((await world.match(game_id)).winner is not None) == (who == "ahead")


@pytest.mark.parametrize("options", [{"pace": "live"}, {"pace": "daily", "salvo": True}])
async def test_live_pace_and_salvo_still_take_turns(world, options):
    board, _first, second = await world.duel(rules="grid", **options)
    assert "Fire ahead" not in board.buttons
    assert "not your turn" in (await second.click(board, "A")).text


async def test_only_the_challenger_can_place_before_it_is_accepted(world):
    await world.ann.slash("challenge", opponent=world.bob.actor, pace="daily")
    (board,) = world.public()
    assert "Accept the challenge first" in (await world.bob.click(board, "My fleet")).text
    assert "someone else's" in (await world.cat.click(board, "My fleet")).text
    await world.ann.click(await world.ann.click(board, "My fleet"), "Start battle")
    assert (await world.match(board)).phase == "offered"
    assert "My fleet" not in board.buttons


async def test_a_tournament_counts_a_player_who_only_fired_ahead_as_having_come(world):
    knockout = await TournamentDriver.started(world, pace="daily")
    for _ in range(2):
        (game,) = await knockout.games()
        player = knockout.players[game.players[1 - game.game.turn]]
        assert "Fire on!" in (await player.type(knockout.board_of(game), "A1")).text
        await run_out_of_time(world, DAY - 4 * HOUR + 30)
        await run_out_of_time(world, 4 * HOUR)
    assert f"{player.actor.name} is the champion" in knockout.news()[0].files[0][1]


async def test_deleting_ones_data_while_ahead_ends_the_game(world):
    board, first, second = await world.duel(**DAILY)
    await second.type(board, "A1")
    await second.erase()
    await world.pass_time(PAUSE)
    assert f"{first.actor.name} wins" in board.text
    assert str(second.id) not in str(await world.dump())


async def seen_by_others(folder, squares_of):
    """All that the opponent, the channel, a watcher and the exports get while a player is ahead."""
    folder.mkdir()
    async with running_world(Installation(folder)) as world:
        await world.serve_page()
        board, first, second = await world.duel(**DAILY)
        tabs = [await one.open_board(board) for one in (first, world.cat, first)]
        await tabs[2].do("open", subject="")
        await first.click(board, "My fleet")
        panel = await second.click(board, "Fire ahead")
        own_tab = await second.open_board(board)
        match, start = await world.match(board), len(world.env.http_requests)
        for number, square in enumerate(["G7", *squares_of(match, match.game.turn)]):
            await (own_tab.fire(square) if number % 2 else second.type(panel, str(square)))
        await world.pass_time(PAUSE)
        await first.fire(board, "A1")
        await wait(world, 15)
        for tab in tabs:
            await tab.now()
        exports = [(await one.slash("data")).files[0][0] for one in (first, second)]
        asked = [await one.click(board, "Status") for one in (first, world.cat)]
        shown = [*world.public(), *world.private(first)[:-2], *asked]
        edits = [one for one in world.env.http_requests[start:] if "/channels/" in one.path]
        return (
            [(one.text, one.files, one.buttons) for one in shown if "This link" not in one.text],
            [tab.received[1:] for tab in tabs],
            [json.loads(one)["games"] for one in exports],
            [one.method for one in edits],
        )


async def test_twins_that_differ_only_in_what_is_ahead_look_the_same_to_everyone_else(tmp_path):
    def not_g7(squares):
        return [one for one in squares if str(one) != "G7"]

    few = await seen_by_others(tmp_path / "few", lambda *fleet: not_g7(water(*fleet))[:2])
    many = await seen_by_others(tmp_path / "many", lambda *fleet: not_g7(ships(*fleet))[:7])
    for one, other in zip(few, many, strict=True):
        assert one
        assert one == other


async def test_a_challenger_can_come_back_to_their_fleet_until_it_is_accepted(world):
    await world.ann.slash("challenge", pace="daily")
    panel = await world.ann.click(await world.ann.slash("fleet"), "Start battle")
    assert "Your fleet is ready" in (await world.ann.click(panel, "Refresh")).text


async def test_a_win_on_time_does_not_leave_out_shots_from_a_count(world):
    board, _first, second = await world.duel(**DAILY)
    await hunt(second, await second.click(board, "Fire ahead"))
    for seconds in (5, 20 * HOUR, 4 * HOUR + 3):
        await world.pass_time(seconds)
    assert "ran out of time" in board.text
    assert "0 shots" not in board.text
