import re

from seabattle.features.coaching.accuracy import REVIEW_QUEUE
from seabattle.features.coaching.hints import HINT_QUEUE
from seabattle.features.standings.leaderboards import LEADERBOARD_QUEUE
from seabattle.features.standings.stats import STATS_QUEUE
from seabattle.privacy.exports import EXPORT_QUEUE
from tests.support.bot.world import HOUR, ships


async def test_a_hint_is_private_counted_once_a_turn_and_fires_in_one_tap(world):
    ann = world.ann
    board = await ann.start(rules="grid", extra_shot=False, level="easy")
    hint, again = await ann.click(board, "Hint"), await ann.slash("hint")
    assert hint.ephemeral
    assert "%" in hint.text
    assert len(hint.files) == 1
    (label,) = hint.buttons
    await world.pass_time(HOUR)
    await ann.click(hint, label)
    assert f"🔵 {label.split()[-1]}: " in re.sub("[*]|🔥 ", "", board.text)
    assert "earlier turn" in (await ann.click(again, label)).text
    await ann.win(board)
    assert "no record, with hints" in board.text
    stats = (await ann.page("stats", "The computer")).text
    assert "won 1" in stats
    assert "Fewest shots" not in stats
    assert "Streak" not in stats
    assert "Nobody" in (await ann.slash("leaderboard", board="grid-records")).text


async def test_duels_have_no_hints(world):
    board, first, _ = await world.duel(rules="grid")
    assert "Hint" not in board.buttons
    assert "against the computer" in (await first.slash("hint")).text


async def test_a_review_shows_skill_luck_the_costliest_shots_and_a_replay(world):
    ann = world.ann
    assert "no finished game" in (await ann.slash("review")).text
    board = await ann.start(level="easy")
    await world.rig(board, 1, "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10")
    for square in ("J9", "A10", "B10", "J10"):
        await ann.fire(board, square)
    await ann.type(board, "I10")
    await ann.win(board)
    review = await ann.click(board, "Review")
    assert review.ephemeral
    assert "**Best moment**\nShot " in review.text
    assert "**One lesson**\n" in review.text
    assert "Accuracy" not in review.text
    assert (await ann.slash("review")).text == review.text
    assert len(review.embeds) == len(review.files) == 1
    assert list(review.buttons) == ["Mistakes", "Summary", "Advice", "Replay", "Fair play", "Train"]
    lesson = review.text.partition("**One lesson**\n")[2].split("\n")[0]
    assert f"- {lesson}" in (await ann.click(review, "Advice")).text
    assert "Better was" in (await ann.click(review, "Mistakes")).text
    mistakes = [label for label in review.buttons if label.startswith("Shot ")]
    assert len(mistakes) == 3
    for label in reversed(mistakes):
        await ann.click(review, label)
        assert "Better was" in review.text
        assert not re.search(r"\ba \d+%", review.text)
        assert len(review.embeds) == len(review.files) == 1
        assert label not in review.enabled
    await world.restart()
    ((replay, _),) = (await ann.click(review, "Replay")).files
    assert replay.startswith(b"GIF")
    assert len(replay) < 1_000_000
    await ann.click(review, "Summary")
    for words in ("Accuracy", "Luck +", "17 hits", "Expert needs"):
        assert words in review.text
    assert "someone else's" in (await world.bob.click(board, "Review")).text


async def test_firing_from_a_hint_gives_the_verdict_and_a_way_back_however_often_tapped(world):
    ann = world.ann
    board = await ann.start(level="easy")
    await world.rig(board, 1, "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10")
    *others, last = ships(await world.match(board), 1)
    for square in (*others, "I9", "J8"):
        await ann.type(board, str(square))
    await ann.click(await ann.slash("settings"), "Text mode: turn on")
    hint = await ann.click(board, "Hint")
    assert list(hint.buttons) == [f"Fire at {last}"]
    assert " (0%)" not in hint.text
    await world.double_tap(ann, hint, f"Fire at {last}")
    assert "sank the Destroyer" in hint.text
    assert "ann wins" in hint.text
    assert "earlier turn" not in hint.text
    assert list(hint.buttons) == ["Show board", "Rematch", "Next level: Medium", "Review", "Share"]
    again = await ann.click(hint, "Show board")
    assert "ann wins" in again.text
    assert [one.id for one in world.public()] == [again.id]


async def test_the_cost_of_a_hint_is_told_only_when_one_is_asked_for(world):
    board = await world.ann.start()
    assert "hint" not in board.text
    controls = await world.ann.select(await world.ann.slash("help"), "controls")
    assert "hint sets no record" in controls.text
    assert "sets no record" in (await world.ann.click(board, "Hint")).text
    await world.ann.fire(board, "A1")
    await world.ann.resign(board)
    assert "1 hint" in board.text
    assert "no record" not in board.text


async def test_a_full_queue_answers_busy_in_private_and_holds_up_no_shot(world, monkeypatch):
    ann, bob = world.ann, world.bob
    finished, board = await ann.start(rules="grid"), await bob.start()
    await ann.win(finished)
    for queue in (HINT_QUEUE, REVIEW_QUEUE, LEADERBOARD_QUEUE, STATS_QUEUE, EXPORT_QUEUE):
        monkeypatch.setattr(queue, "most", 0)
    asked = [ann.click(finished, "Review"), bob.click(board, "Hint")]
    for question in (*asked, *map(ann.slash, ("leaderboard", "stats", "data"))):
        answer = await question
        assert answer.ephemeral
        assert "busy" in answer.text
    assert "A1" in (await bob.fire(board, "A1")).text
    assert "hint" not in board.text
