import asyncio

from seabattle.model.refusals import Busy
from seabattle.sessions.queues import Queue


async def test_jobs_run_whole_and_in_order_and_the_rest_are_refused_at_once():
    queue, log = Queue(most=3, most_each=2), []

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
