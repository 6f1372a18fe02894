import asyncio

import pytest

from bot.interactions import dispatcher
from seabattle.runtime import queues


@pytest.mark.parametrize(
    ("patience", "order"), [(60, ["turn", "a", "b", "c"]), (0, ["a", "b", "c", "turn"])]
)
async def test_busy_answers_line_up_behind_a_turn_but_not_for_ever(
    context, monkeypatch, patience, order
):
    monkeypatch.setattr(dispatcher, "LONGEST_BUSY_WAIT", patience)
    monkeypatch.setattr(dispatcher, "BUSY_ANSWER_GAP", 0)
    monkeypatch.setattr(queues, "GIVE_WAY_SECONDS", 60)
    log = []

    async def answer(name):
        await dispatcher.wait_to_answer_busy(context, name)
        log.append(name)

    with context.turn_workers.reserved():
        crowd = asyncio.gather(*map(answer, "abc"))
        for _ in range(20):
            await asyncio.sleep(0)
        assert dispatcher.BUSY_ANSWERS.length(context) == 3 - len(log)
        log.append("turn")
    await crowd
    assert log == order
    assert dispatcher.BUSY_ANSWERS.length(context) == 0
