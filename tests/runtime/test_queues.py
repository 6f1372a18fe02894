import asyncio
import threading
from types import SimpleNamespace

import pytest

from seabattle.model.refusals import Busy
from seabattle.runtime import lull
from seabattle.runtime.queues import Queue
from seabattle.runtime.threads import Workers


async def test_jobs_run_whole_and_in_order_and_the_rest_are_refused_at_once():
    queue, log = Queue(Workers("turns", 1), most=3, most_each=2), []

    async def job(asker):
        try:
            async with queue.turn(asker):
                log.append(f"start {asker}")
                await asyncio.sleep(0)
                log.append(f"end {asker}")
        except Busy:
            log.append(f"busy {asker}")

    await asyncio.gather(*map(job, "aaabc"))
    await job("c")
    assert log == [
        *("start a", "busy a", "busy c", "end a"),
        *("start a", "end a", "start b", "end b", "start c", "end c"),
    ]


@pytest.mark.parametrize(("patience", "order"), [(60, ["turn", "job"]), (0, ["job", "turn"])])
async def test_a_job_gives_way_to_a_turn_but_not_for_ever(monkeypatch, patience, order):
    monkeypatch.setattr("seabattle.runtime.queues.GIVE_WAY_SECONDS", patience)
    turns, drawn, log = Workers("turns", 1), threading.Event(), []

    async def turn():
        await turns.run(drawn.wait)
        log.append("turn")

    async def job():
        async with Queue(turns, most=1).turn(1):
            log.append("job")

    both = asyncio.gather(turn(), job())
    for _ in range(10):
        await asyncio.sleep(0)
    drawn.set()
    await both
    turns.close()
    assert log == order


async def test_a_long_job_pauses_between_steps_until_the_turn_is_over(monkeypatch):
    monkeypatch.setattr("seabattle.runtime.threads.LONGEST_PAUSE", 60)
    turns, analysis, log = Workers("turns", 1), Workers("analysis", 1), []
    begun = threading.Event()

    def job():
        begun.set()
        turns.let_pass()
        log.append("next step")

    with turns.needed():
        running = asyncio.create_task(analysis.run(job))
        await asyncio.to_thread(begun.wait)
        log.append("turn")
    await running
    analysis.close()
    assert log == ["turn", "next step"]


def test_a_lull_is_long_thirty_seconds_after_the_last_action_has_ended(monkeypatch):
    monkeypatch.setattr(lull, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(lull, "LONG_SECONDS", 30)
    quiet, now = lull.Lull(), 0
    with quiet.interrupted():
        now = 100
        quiet.watch()
        assert not quiet.is_long
        now = 110
    for now in (139.9, 140):
        quiet.watch()
        assert quiet.is_long == (now == 140)
