import pytest

from seabattle.ai import review_shots
from seabattle.features.coaching import accuracy
from seabattle.runtime import idle
from seabattle.runtime.idle import IDLE_AFTER_SECONDS
from tests.support.bot.world import water


@pytest.fixture(autouse=True)
def never_idle():
    """In place of the usual fixture: here the bot does fall idle."""
    assert idle.IDLE_AFTER_SECONDS == IDLE_AFTER_SECONDS < 60


async def stored(world, side=0):
    games = sorted((await world.dump())["games"], key=lambda row: row["id"])
    return [row[f"accuracy_{side}"] for row in games]


async def quick_loss(player):
    board = await player.start(rules="grid", level="easy")
    await player.fire(board, "A1")
    await player.resign(board)
    return board


async def test_an_idle_bot_judges_both_sides_as_a_review_would_and_a_busy_one_none(world):
    board, loser, winner = await world.duel(rules="grid", salvo=True)
    for player in (loser, winner):
        match = await world.match(board)
        await player.slash(
            "fire", square=" ".join(map(str, match.rules.squares[: match.shots_due]))
        )
    await loser.resign(board := await loser.slash("board"))
    for _ in range(3):
        await world.pass_time(IDLE_AFTER_SECONDS / 2)
        await world.cat.slash("help")
    assert await stored(world) == [None]

    await world.pass_time(IDLE_AFTER_SECONDS + 2)
    for side, player in enumerate((world.ann, world.bob)):
        (figure,) = await stored(world, side)
        assert (
            f"Accuracy {round(figure)}%"
            in (await player.click(await player.click(board, "Review"), "Summary")).text
        )
    assert await accuracy.next_to_judge(world.context) is None


@pytest.mark.postgres_too
async def test_a_tap_stops_the_idle_work_and_the_game_is_judged_later(world, monkeypatch):
    await quick_loss(world.ann)

    def tapped_meanwhile(*args):
        world.context.idle_timer.reset()
        return review_shots(*args)

    with monkeypatch.context() as patch:
        patch.setattr(accuracy, "review_shots", tapped_meanwhile)
        await world.pass_time(IDLE_AFTER_SECONDS + 2)
    assert await stored(world) == [None]
    await world.restart()
    await world.cat.slash("help")
    await world.pass_time(IDLE_AFTER_SECONDS + 2)
    assert await stored(world) != [None]


async def test_a_game_that_cannot_be_reviewed_is_tried_once(world, monkeypatch, errors):
    _, _, unreadable = [await quick_loss(world.ann) for _ in range(3)]
    await world.overwrite(unreadable, shots="nonsense")
    faults = [ZeroDivisionError()]

    def failing_once(*args):
        if faults:
            raise faults.pop()
        return review_shots(*args)

    monkeypatch.setattr(accuracy, "review_shots", failing_once)
    for _ in range(5):
        await world.pass_time(IDLE_AFTER_SECONDS + 2)
    assert [figure is not None for figure in await stored(world)] == [True, False, False]
    assert errors.take().count("its review failed") == 1
    await world.ann.summary()
    assert [figure is not None for figure in await stored(world)] == [True, False, False]


async def test_accuracy_simply_appears_in_stats_as_a_graph_or_in_words(world):
    ann = world.ann
    await ann.win(await ann.start(rules="grid"), misses=2)
    await ann.win(await ann.start(rules="grid"))
    stats = await ann.page("stats", "Accuracy")
    first, latest = await stored(world)
    ((picture, alt),) = stats.files
    told = f"Grid: {round((first + latest) / 2)}% on average over 2 games"
    assert picture.startswith(b"\x89PNG")
    assert told in alt
    assert f"latest {round(latest)}%" in alt
    await ann.click(await ann.slash("settings"), "Text mode: turn on")
    words = await world.press(ann, stats, f"sb:accuracy:{ann.id}:0:")  # A released button.
    assert told in words.text
    assert not words.files
    theirs = await world.bob.page("stats", "Accuracy", player=ann.actor)
    assert told in theirs.text
    assert "**ann**" in theirs.text


@pytest.mark.postgres_too
async def test_stats_give_one_figure_over_the_games_long_enough_to_judge(world):
    ann = world.ann
    for misses in (9, 10, 3):
        board = await ann.start(level="easy")
        for square in water(await world.match(board), 1)[:misses]:
            await ann.fire(board, square)
        await ann.resign(board)
    await ann.win(await ann.start(level="easy"))
    stats = await ann.page("stats", "Accuracy")
    _, long_enough, _, won = await stored(world)
    mean = round((long_enough + won) / 2)
    assert f"{mean}% on average over 2 games, best {round(max(long_enough, won))}%" in stats.text
