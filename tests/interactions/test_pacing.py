import asyncio

import pytest

from bot.interactions import pacing
from seabattle.runtime.threads import Workers


@pytest.mark.parametrize(
    ("patience", "order"), [(60, ["turn", "a", "b", "c"]), (0, ["a", "b", "c", "turn"])]
)
async def test_busy_answers_line_up_behind_a_turn_but_not_for_ever(monkeypatch, patience, order):
    monkeypatch.setattr(pacing, "LONGEST_BUSY_WAIT", patience)
    monkeypatch.setattr(pacing, "BUSY_ANSWER_GAP", 0)
    turns, log = Workers("turns", 1), []
    answers = pacing.BusyAnswers(turns)

    async def answer(name):
        await answers.wait_in_line()
        log.append(name)

    with turns.needed():
        crowd = asyncio.gather(*map(answer, "abc"))
        for _ in range(20):
            await asyncio.sleep(0)
        assert answers.waiting == 3 - len(log)
        log.append("turn")
    await crowd
    assert log == order and answers.waiting == 0
