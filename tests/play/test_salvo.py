import json

import pytest

from tests.support.bot.world import ships, water

SALVO = {"rules": "grid", "salvo": True}


async def picked(player, board, squares):
    for square in squares:
        board = await player.fire(board, square)
    return board


@pytest.mark.postgres_too
async def test_picks_are_shown_undone_kept_over_a_restart_and_fired_together(world):
    ann = world.ann
    board = await ann.start(salvo=True)
    assert "Pick 3 squares" in board.text
    assert "Fire salvo" not in board.enabled
    empty = board.files[0][0]
    await picked(ann, board, ["A1", "B2", "C3"])
    assert "3/3 A1 B2 C3" in board.text
    assert board.files[0][0] != empty
    assert board.files[0][1].startswith("Picked 3 of 3")
    await ann.click(board, "A")
    assert board.enabled == ["A1", *"ABCDEFGHIJ", "Back"]
    await ann.click(board, "A1")
    await ann.click(board, "Undo")
    await world.restart()
    await picked(ann, board, ["D4", "E5"])
    assert (await world.match(board)).shots_fired == 0
    await world.double_tap(ann, board, "Fire salvo")
    match = await world.match(board)
    assert [str(shot.square) for shot in match.game.target_of(0).shots] == ["B2", "D4", "E5"]
    assert match.shots_by(1) == len(match.game.target_of(0).afloat)
    assert match.picks == ()
    assert "Latest salvo, B2: " in board.files[0][1]


async def test_a_typed_salvo_is_fired_or_refused_whole(world):
    ann = world.ann
    board = await ann.start(salvo=True)
    await ann.type(board, "a1, b2 c3")
    due = (await world.match(board)).shots_due
    rest = " ".join(["J1", "J3", "J5", "J7"][: due - 1])
    for text, cause in [
        (f"{rest} K1", "no column K"),
        (f"{rest} J1", "J1 is in this salvo twice"),
        (f"{rest} A1", "already fired at A1"),
        (rest, f"{due} shots, not {due - 1}"),
    ]:
        refusal = await ann.slash("fire", square=text)
        assert refusal.ephemeral
        assert cause in refusal.text
        assert text in refusal.text
    assert (await world.match(board)).shots_by(0) == 3
    assert (await ann.suggestions("j1 j"))[:2] == ["J1 J2", "J1 J3"]
    assert "J9: " in (await ann.slash("fire", square=f"{rest} J9")).text


async def test_salvo_and_the_extra_shot_exclude_each_other(world):
    refusal = await world.ann.slash("new", salvo=True, extra_shot=True)
    assert refusal.ephemeral
    assert "one or the other" in refusal.text


@pytest.mark.parametrize("text_mode", [False, True])
async def test_hints_complete_a_salvo_and_the_game_can_be_reviewed(world, text_mode):
    ann = world.ann
    if text_mode:
        await ann.click(await ann.slash("settings"), "Text mode: turn on")
    board = await ann.start(**SALVO, level="easy")
    await ann.fire(board, "G7")
    hint = await ann.click(board, "Hint")
    assert "keeps your picks" in hint.text
    assert "**G7**" in hint.text
    assert bool(hint.files) != text_mode
    await ann.click(hint, "Fire salvo")
    assert "fired at G7: " in (await ann.click(board, "Status")).text
    assert "G7" in board.text
    assert ("Misses" in board.text) == text_mode
    while not (match := await world.match(board)).is_over:
        tried = match.game.target_of(0).tried
        left = [one for one in (*ships(match, 1), *water(match, 1)) if one not in tried]
        await ann.type(board, " ".join(map(str, left[: match.shots_due])))
    assert "ann wins" in board.text
    assert "Best moment" in (await ann.click(board, "Review")).text
    assert "Salvo" in (await ann.click(board, "Rematch")).text


@pytest.mark.postgres_too
async def test_a_duelist_aims_on_a_private_panel_that_follows_the_game(world):
    board, first, second = await world.duel(**SALVO)
    due = (await world.match(board)).shots_due
    assert "not your turn" in (await second.click(board, "A")).text
    waiting = await second.click(board, "My fleet")
    before = board.text, board.components, board.files
    panel = await first.click(board, "A")
    assert panel.ephemeral
    await picked(first, panel, ["A1", "B2", "C3"][:due])
    assert (board.text, board.components, board.files) == before
    exports = [json.loads((await one.slash("data")).files[0][0]) for one in (first, second)]
    assert [bool(one["games"][0]["picks"]) for one in exports] == [True, False]

    await first.click(panel, "Fire salvo")
    assert "A1 B2" in board.text
    assert "A1 B2" in panel.text
    assert "Fire salvo" not in panel.buttons
    due = (await world.match(board)).shots_due
    await second.type(waiting, " ".join(["G1", "G2", "G3", "G4", "G5"][:due]))
    assert "G1: " in board.files[0][1]
    assert "Fire salvo" in panel.buttons
    assert len(world.public()) == 1


@pytest.mark.postgres_too
async def test_pass_and_play_covers_the_boards_after_each_salvo(world):
    ann = world.ann
    board = await ann.slash("pass-and-play", **SALVO)
    await ann.click(board, "I'm Player 1")
    await picked(ann, board, ["A1", "B2", "C3"][: (await world.match(board)).shots_due])
    await ann.click(board, "Fire salvo")
    assert "Pass the device to Player 2" in board.text
    assert not board.files


async def test_a_salvo_with_fewer_shots_than_ships_says_why(world):
    board = await world.ann.start(rules="grid", salvo=True, level="easy")
    assert "first salvo is short" in (await world.ann.click(board, "Status")).text
    match = await world.match(board)
    game = match.game
    spared = [ships(match, 1)[-1], ships(match, 0)[-1]]
    while len(game.target_of(0).untried) > 4 or game.turn:
        side = game.turn
        order = [*water(match, 1 - side), *ships(match, 1 - side)]
        untried = [
            one for one in order if one not in game.target_of(side).tried and one != spared[side]
        ]
        game = game.fire_salvo(side, untried[: game.shots_due])
    await world.overwrite(board, shots=" ".join(str(move.shot.square) for move in game.moves))
    assert game.shots_due < len(game.target_of(1).afloat)
    assert "left to try, so the salvo is short" in (await world.ann.slash("status")).text
