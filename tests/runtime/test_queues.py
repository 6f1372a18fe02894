import asyncio
import threading
from types import SimpleNamespace

import pytest

from seabattle.model.refusals import Busy
from seabattle.runtime import idle
from seabattle.runtime.queues import JobQueue
from seabattle.runtime.threads import Workers


async def test_jobs_run_whole_and_in_order_and_the_rest_are_refused_at_once(context):
    queue, log = JobQueue(most=3, most_each=2), []

    async def job(asker):
        try:
            async with queue.slot(context, asker):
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
async def test_a_job_gives_way_to_a_turn_but_not_for_ever(context, monkeypatch, patience, order):
    monkeypatch.setattr("seabattle.runtime.queues.GIVE_WAY_SECONDS", patience)
    turns, drawn, log = context.turn_workers, threading.Event(), []

    async def turn():
        await turns.run(drawn.wait)
        log.append("turn")

    async def job():
        async with JobQueue(most=1).slot(context, 1):
            log.append("job")

    both = asyncio.gather(turn(), job())
    for _ in range(10):
        await asyncio.sleep(0)
    drawn.set()
    await both
    assert log == order


async def test_a_long_job_pauses_between_steps_until_the_turn_is_over(monkeypatch):
    monkeypatch.setattr("seabattle.runtime.threads.LONGEST_PAUSE", 60)
    turns, analysis, log = Workers("turns", 1), Workers("analysis", 1), []
    begun = threading.Event()

    def job():
        begun.set()
        turns.pause_if_busy()
        log.append("next step")

    with turns.reserved():
        running = asyncio.create_task(analysis.run(job))
        await asyncio.to_thread(begun.wait)
        log.append("turn")
    await running
    analysis.close()
    assert log == ["turn", "next step"]


async def test_a_full_queue_holds_up_no_other_and_a_cancelled_job_frees_its_place(context):
    slow, quick = JobQueue(most=2, most_each=1), JobQueue(most=1, most_each=1)

    async def job(queue, asker):
        async with queue.slot(context, asker):
            return "done"

    async with slow.slot(context, 1):
        with pytest.raises(Busy, match="Your last one"):
            await job(slow, 1)
        waiting = asyncio.create_task(job(slow, 2))
        await asyncio.sleep(0)
        assert slow.length(context) == 2
        assert await job(quick, 2) == "done"
        waiting.cancel()
        await asyncio.wait([waiting])
        assert slow.length(context) == 1


def test_the_bot_is_idle_thirty_seconds_after_the_last_action_has_ended(monkeypatch):
    now = 0
    monkeypatch.setattr(idle, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(idle, "IDLE_AFTER_SECONDS", 30)
    timer = idle.IdleTimer()
    with timer.action():
        now = 100
        assert not timer.is_idle
        now = 110
    for now in (139.9, 140):
        assert timer.is_idle == (now == 140)
