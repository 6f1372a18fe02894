import hashlib
import re

import discord
import pytest

from seabattle.engine import format_fleet
from tests.support.bot.world import DAY, HOUR, Player, ships, water


@pytest.mark.parametrize(("rules", "level"), [("classic", "expert"), ("grid", "medium")])
async def test_a_whole_game_is_played_on_one_board_with_only_what_it_offers(world, rules, level):
    ann = world.ann
    board = await ann.start(rules=rules, level=level)
    game_id = board.game_id
    while "Rematch" not in board.buttons:
        label = board.enabled[0]
        if label.isalpha():
            await ann.click(board, label)
        await ann.click(board, board.enabled[0])
        ((picture, alt),) = board.files
        assert len(picture) <= 36_000
        assert "afloat" in alt
    match = await world.match(game_id)
    assert match.winner == match.game.winner is not None
    assert [message.id for message in world.public()] == [board.id]
    assert f"{match.shots_by(0)} shots" in board.text
    assert f"Played 1 · won {1 - match.winner}" in (await ann.summary()).text


async def test_a_tap_is_one_request_and_choosing_a_column_stores_and_uploads_nothing(world):
    board = await world.ann.start()
    await world.pass_time(10)
    stored, picture, requests = await world.dump(), board.attachments[0].id, world.env.http_requests
    before = len(requests)
    await world.ann.click(board, "B")
    assert list(board.buttons) == [*(f"B{row}" for row in range(1, 11)), *"ABCDEFGHIJ", "Back"]
    assert (await world.dump(), board.attachments[0].id) == (stored, picture)
    await world.ann.click(board, "B4")
    assert re.search(r"🔵 B4: miss  🟠 .*[A-J]\d+: ", board.text)
    await world.pass_time(30)
    assert len(requests) == before + 2
    await world.ann.click(board, "B")
    assert "B4" not in board.enabled
    await world.ann.click(board, "Back")
    assert "J" in board.enabled


async def test_a_wounded_ship_is_one_tap_away_and_crossed_off_water_is_not_offered(world):
    board = await world.ann.start(level="easy")
    await world.rig(board, 1, "A1-A5 C1-F1 C3-C5 E3-G3 H8-I8")
    await world.ann.fire(board, "H8")
    red = [
        label
        for label, key in board.buttons.items()
        if key["style"] == discord.ButtonStyle.danger.value
    ]
    assert red == ["H7", "G8", "I8", "H9"]
    await world.ann.click(board, "I8")
    assert "sank the Destroyer" in board.text
    await world.ann.click(board, "G")
    assert [f"G{row}" in board.enabled for row in (6, 7, 8, 9, 10)] == [1, 0, 0, 0, 1]
    assert "G8: miss" in (await world.ann.slash("fire", square="g8")).text


async def test_bad_squares_each_get_their_own_private_message_and_cost_nothing(world):
    await world.ann.start(rules="grid", extra_shot=False)
    board = await world.ann.slash("fire", square=" B 4 ")
    answers = [
        await world.ann.slash("fire", square=text) for text in ("K1", "A0", "A²", "H1", "4b")
    ]
    answers.append(await world.ann.type(board, "@everyone"))
    assert all(answer.ephemeral for answer in answers)
    assert len({answer.text for answer in answers}) == 6
    assert (await world.match(board)).shots_by(0) == 1


async def test_typing_fires_and_commands_leave_one_live_board(world):
    first = await world.ann.start()
    assert (await world.ann.type(first, "j10")).id == first.id
    assert "J10" in first.text
    second = await world.ann.slash("fire", square="b-4")
    assert [message.id for message in world.public()] == [second.id]
    await world.pass_time(HOUR)
    third = await world.ann.slash("board")
    assert [message.id for message in world.public()] == [third.id]
    assert "B4" in third.text


async def test_autocomplete_offers_untried_squares(world):
    assert await world.ann.suggestions("") == []
    await world.ann.fire(await world.ann.start(), "B1")
    assert len(await world.ann.suggestions("")) == 25
    assert set(await world.ann.suggestions("b")) == {f"B{row}" for row in range(2, 11)}
    assert await world.ann.suggestions("1 b") == ["B10"]
    assert await world.ann.suggestions("sta") == ["status"]


async def test_status_reads_out_both_fleets_in_private(world):
    board = await world.ann.start()
    carrier = (await world.match(board)).game.fleets[0][0]
    answers = [
        await world.ann.click(board, "Status"),
        await world.ann.slash("status"),
        await world.ann.slash("fire", square="sta"),
        await world.ann.type(board, "Status"),
    ]
    for answer in answers:
        assert answer.ephemeral
        assert "Enemy fleet: 5 of 5" in answer.text
        assert f"Carrier {carrier.start} to" in answer.text
    await world.ann.win(board)
    assert "is over" in (await world.ann.slash("status")).text


async def test_the_fleet_panel_is_kept_current_and_a_later_tap_on_it_only_refreshes_it(world):
    board = await world.ann.start()
    panel = await world.ann.click(board, "My fleet")
    assert panel.ephemeral
    await world.ann.fire(board, "A1")
    assert "A1" in panel.text
    await world.pass_time(HOUR)
    await world.ann.fire(board, "J10")
    assert "J10: " not in panel.text
    await world.ann.click(panel, "E")
    assert "J10: " in panel.text
    assert "E" in panel.buttons
    await world.ann.fire(panel, "E5")
    assert "E5: " in panel.text
    assert "E5: " in board.text
    assert (await world.ann.slash("fleet")).files == panel.files


async def test_strangers_and_finished_boards_get_a_private_word(world):
    board = await world.ann.start()
    for label in ("A", "My fleet", "Hint", "Type", "Resign"):
        answer = await world.bob.click(board, label)
        assert answer.ephemeral
        assert "someone else's" in answer.text
        assert not answer.files
    column = board.buttons["A"]["custom_id"]
    await world.ann.resign(board)
    answer = await world.press(world.ann, board, column)
    assert answer.ephemeral
    assert "is over" in answer.text


async def test_games_share_a_channel_and_work_in_threads_and_dms(world):
    thread = await world.bot.get_channel(world.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    await world.env.settle()
    in_thread = world.ann.at(next(one for one in world.channel.threads if one.id == thread.id))
    players = [world.ann, world.bob, in_thread, Player(world, world.ann.actor.user, None)]
    boards = []
    for row, player in enumerate(players, 1):
        await player.start()
        boards.append(await player.slash("fire", square=f"A{row}"))
    for row, board in enumerate(boards, 1):
        assert [
            str(shot.square) for shot in (await world.match(board)).game.target_of(0).shots
        ] == [f"A{row}"]


async def test_resigning_asks_first_and_is_a_loss_only_after_a_shot(world):
    ann = world.ann
    await ann.resign(await ann.start())
    assert "No finished games" in (await ann.summary()).text
    board = await ann.start()
    await ann.fire(board, "A1")
    await ann.click(await ann.slash("resign"), "Keep playing")
    assert "A" in board.buttons
    await ann.resign(board)
    assert "ann resigned" in board.text
    assert "Played 1 · won 0" in (await ann.summary()).text


async def test_a_new_game_over_a_running_one_asks_first(world):
    old = await world.ann.start()
    await world.ann.fire(old, "A1")
    question = await world.ann.slash("new", rules="grid", level="hard", touching=False)
    assert question.ephemeral
    assert "counts as a loss" in question.text
    assert not (await world.match(old)).is_over
    new = await world.ann.click(question, "Yes, resign and start")
    assert not new.ephemeral
    assert "Grid · ships may not touch · Hard" in new.text
    assert "resigned" in old.text


async def test_a_game_left_for_a_day_is_lost(world):
    board = await world.ann.start()
    await world.ann.fire(board, "A1")
    await world.pass_time(DAY - 10)
    assert "A" in board.buttons
    await world.pass_time(20)
    assert "ran out of time" in board.text
    assert "Played 1 · won 0" in (await world.ann.summary()).text


async def test_stats_keep_streaks_and_records_and_rematch_keeps_the_settings(world):
    ann = world.ann
    board = await ann.start(rules="grid", level="easy")
    await world.pass_time(90)
    await ann.win(board)
    assert "1 min 30 s" in board.text
    board = await ann.click(board, "Rematch")
    await world.pass_time(45)
    await ann.win(board, misses=1)
    board = await ann.click(board, "Rematch")
    await ann.fire(board, water(await world.match(board), 1)[0])
    await ann.resign(board)
    assert (
        "Grid · Easy**\nPlayed 3 · won 2 (67%)\nFewest shots 9 · Best time 45 s\n"
        "Streak 0 · best streak 2"
    ) in (await ann.page("stats", "The computer")).text


async def test_old_buttons_and_forms_carry_on_after_a_restart(world):
    board = await world.ann.start()
    await world.ann.fire(board, "A1")
    form = await world.ann.actor.click(board, label="Type")
    await world.restart()
    await world.ann.actor.submit_modal(form, {"text": "c3"})
    await world.ann.fire(board, "J9")
    assert (await world.match(board)).shots_by(0) == 3


@pytest.mark.postgres_too
async def test_clicks_at_once_fire_one_shot(world):
    board = await world.ann.start()
    await world.ann.click(board, "C")
    ids = [board.buttons[f"C{row}"]["custom_id"] for row in range(1, 11)] * 2
    results = world.burst(*((world.ann, board, custom_id) for custom_id in ids))
    await world.env.settle()
    assert all(result.acknowledged for result in results)
    assert (await world.match(board)).shots_by(0) == 1
    assert "A" in board.buttons


async def test_a_whole_game_in_text_mode_needs_no_picture(world):
    ann = world.ann
    await ann.click(await ann.slash("settings"), "Text mode: turn on")
    panel = await ann.slash("new", level="easy")
    assert "Carrier" in panel.text
    board = await ann.click(panel, "Start battle")
    square = ships(await world.match(board), 1)[0]
    await ann.fire(board, square)
    assert f"Hit but not sunk: {square}" in board.text
    assert len((await ann.click(board, "Hint")).buttons) == 3
    assert "Carrier" in (await ann.click(board, "My fleet")).text
    await ann.win(board)
    assert "Best moment" in (await ann.click(board, "Review")).text
    assert not any(message.attachments for message in world.channel.history(viewer=ann.actor))


async def test_the_fair_play_hash_is_under_status_and_its_proof_under_review(world):
    ann, salts = world.ann, set()
    for _ in range(2):
        board = await ann.start(rules="grid")
        match, status = await world.match(board), await ann.click(board, "Status")
        (promised,) = re.findall("[0-9a-f]{64}", status.text)
        assert match.salt not in status.text
        assert promised[:8] not in board.text
        await ann.win(board)
        assert "sha256sum" not in board.text
        shown = await ann.page("review", "Fair play")
        (proof,) = re.findall(r"printf '(.*)' \| sha256sum", shown.text)
        assert hashlib.sha256(proof.encode()).hexdigest() == promised
        assert re.fullmatch(f"{format_fleet(match.game.fleets[1])} [0-9a-f]{{32}}", proof)
        salts.add(match.salt)
    assert len(salts) == 2


async def test_a_hit_that_keeps_the_turn_says_so(world):
    board = await world.ann.start(rules="grid")
    match = await world.match(board)
    assert "to fire** again" in (await world.ann.fire(board, ships(match, 1)[0])).text
    assert "to fire** again" not in (await world.ann.fire(board, water(match, 1)[0])).text


async def test_text_mode_names_the_squares_that_a_sinking_crosses_off(world):
    await world.ann.click(await world.ann.slash("settings"), "Text mode: turn on")
    board = await world.ann.start(level="easy")
    await world.rig(board, 1, "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10")
    for square in ("J8", "J9", "J10"):
        await world.ann.fire(board, square)
    assert "sank the Destroyer**. Crossed off: I8 to I10." in board.text


async def test_a_double_tap_starts_resigns_or_rematches_once(world):
    ann = world.ann
    await world.double_tap(ann, await ann.slash("new"), "Start battle")
    (board,) = world.public()
    await ann.fire(board, "A1")
    await world.double_tap(ann, await ann.click(board, "Resign"), "Yes, resign")
    await world.double_tap(ann, board, "Rematch")
    texts = [message.text for message in world.private(ann)]
    assert len(texts) == 3
    assert "You resigned" in texts[1]
    assert "Place your fleet" in texts[2]
