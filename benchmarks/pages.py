"""Many open pages, measured against the real process: `python -m benchmarks.pages`."""

import asyncio
import time
from statistics import median

from benchmarks import speed
from benchmarks.rig import PageSeat, p99, rig, run_chosen
from bot.web.connections import MOST_SIGNED_IN
from tests.support.loopback.process import serving_the_page


async def capacity(env=None):
    """More and more games on the page, until the slowest answers take too long."""
    return await speed.capacity(
        2000, 400, serving_the_page() | (env or {}), PageSeat, MOST_SIGNED_IN
    )


class _YetToOpen(PageSeat):
    begin = PageSeat.ask_for_link


async def memory(pages=2000, rounds=10):
    """What open pages cost beyond their games, and whether reconnecting leaves anything behind."""
    async with rig(env=serving_the_page()) as bench:
        await bench.start()
        seats = await bench.seat(pages, kind=_YetToOpen)
        before = bench.resident_mb
        for first in range(0, pages, 50):
            await asyncio.gather(*(one.open() for one in seats[first : first + 50]))
        sizes = []
        for _ in range(rounds + 1):
            sizes.append(f"{bench.resident_mb - before:.0f}")
            for first in range(0, pages, 50):
                await asyncio.gather(*(one.reconnect() for one in seats[first : first + 50]))
        print(f"{pages:,} pages, MB more than their games alone: {sizes[0]}")
        print(f"  after each {pages:,} reconnections: {', '.join(sizes[1:])}")


async def beside(pages=500, every=5, seconds=40):
    """Ten members on buttons, while many pages each fire every few seconds."""
    async with rig(env=serving_the_page()) as bench:
        await bench.start()
        others, members = await bench.seat(pages, kind=PageSeat), await bench.seat(10)
        await asyncio.sleep(10)
        until, taps = time.monotonic() + seconds, []

        async def play(seat, gap, noted):
            while time.monotonic() < until and seat.is_playing:
                await asyncio.sleep(seat.rng.uniform(0, 2 * gap))
                noted += await seat.shoot()

        await asyncio.gather(
            *(play(seat, every, []) for seat in others),
            *(play(seat, 1.5, taps) for seat in members),
        )
        times = [1000 * one.answer_seconds for one in taps]
        print(f"{len(times)} taps: median {median(times):.0f} ms, p99 {p99(times):.0f} ms")


if __name__ == "__main__":
    run_chosen(memory, beside, capacity)
