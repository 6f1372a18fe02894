"""The real process, measured through the loopback Discord: `python -m benchmarks.speed`."""

import asyncio
import os
import time
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from benchmarks import seeding
from benchmarks.pictures import baseline_ms
from benchmarks.rig import p99, rig, run_chosen
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.process.playing import Store

SEEDED = seeding.Size(servers=100, members=100)


async def shot(games=20, env=None):
    """Whole games, one shot at a time. Every picture gets its own baseline."""
    async with rig(env=env) as bench:
        await bench.start()
        cpu, baselines, taps, sizes = 0, [], [], []
        seats = await bench.seat(games)
        on_loop = bench.loop_cpu_ms
        for seat in seats:
            before, pictures = bench.cpu_ms, []
            while seat.is_playing:
                taps += await seat.shoot()
                pictures.append(seat.board.files[0].bytes)
            await asyncio.sleep(0.02)  # It still has the last response to read.
            cpu += bench.cpu_ms - before
            baselines += map(baseline_ms, pictures)
            sizes += map(len, pictures)
        cost, baseline = cpu / len(baselines), fmean(baselines)
        print(f"CPU a shot: {cost:.1f} ms over {len(baselines)} shots; baseline {baseline:.1f} ms")
        print(f"  ratio {cost / baseline:.2f}; largest picture {max(sizes):,} bytes")
        print(f"  on the event loop: {(bench.loop_cpu_ms - on_loop) / len(baselines):.1f} ms")
        print(f"  requests a tap: {fmean(tap.request_count for tap in taps):.2f}")


async def postgres():
    """The same shots, stored in PostgreSQL. Its own CPU is not counted."""
    if not os.environ.get(PROGRAMS):
        print(f"PostgreSQL is skipped: {PROGRAMS} is not set.")
        return
    with running_postgres() as server:
        await shot(env={"SEABATTLE_DATABASE_URL": server.new_database()})


async def load(games=400, seconds=120, env=None):
    async with rig(env=env) as bench:
        await bench.start()
        await bench.seat(games)
        await _fire_steadily(bench, seconds)


async def capacity(games=600, step=100, env=None, kind=None, most=10_000):
    """Add games until the p99 passes 300 ms, and return the most that it did not."""
    async with rig(env=env) as bench:
        await bench.start()
        await bench.seat(games, kind=kind)
        while await _fire_steadily(bench, seconds=30) < 300:
            if len(bench.seats) + step > most:
                return len(bench.seats)
            await bench.seat(step, kind=kind)
        return len(bench.seats) - step


async def _fire_steadily(bench, seconds, every=10):
    """Have each seat fire at a random moment in every ten seconds. Return the p99 in ms."""
    taps = []

    async def play(seat):
        for slot in range(seconds // every):
            await asyncio.sleep(began + (slot + seat.rng.random()) * every - time.monotonic())
            taps.extend(await seat.shoot() if seat.is_playing else ())

    await asyncio.sleep(10)  # For the redraws that seating so many has asked for.
    began, cpu = time.monotonic(), bench.cpu_ms
    await asyncio.gather(*map(play, bench.seats))
    times = [tap.answer_seconds * 1000 for tap in taps]
    busy = (bench.cpu_ms - cpu) / (time.monotonic() - began) / 1000
    print(f"{len(bench.seats)} games: median {median(times):.0f} ms, p99 {p99(times):.0f} ms")
    print(f"  core {busy:.0%} busy; {bench.resident_mb:.0f} MB; errors {len(bench.complaints)}")
    return p99(times)


async def burst(clicks=500):
    async with rig() as bench:
        await bench.start()
        seats = await bench.seat(clicks)
        for seat in seats:
            await seat.aim()
        taps = [seat.fire() for seat in seats]
        await asyncio.gather(*(tap.answered(60) for tap in taps))
        stored = sum(bool(row.shots) for row in await Store(bench.bot).rows("games"))
        print(
            f"{clicks} shots at once: all acknowledged in {max(t.ack_seconds for t in taps):.2f} s"
        )
        print(f"  all answered in {max(tap.answer_seconds for tap in taps):.1f} s; {stored} stored")
        print(f"  errors {len(bench.complaints)}; {bench.resident_mb:.0f} MB")


async def memory(rounds=60, games=200):
    """Resident memory as games finish, until it levels off.

    This takes 45 minutes, and the loopback Discord needs several GB of its own.
    """
    async with rig() as bench:
        await bench.start()
        seats, sizes = await bench.seat(10), []

        async def play(seat):
            for _ in range(games // len(seats)):
                while seat.is_playing:
                    await seat.shoot()
                await seat.begin()

        for _ in range(rounds):
            await asyncio.gather(*map(play, seats))
            sizes.append(f"{bench.resident_mb:.0f}")
        print(f"MB after each {games} finished games: {', '.join(sizes)}")


async def startup(rounds=5):
    with TemporaryDirectory() as empty, TemporaryDirectory() as full:
        await seeding.seed(Path(empty), SEEDED)
        await seeding.seed(Path(full), SEEDED._replace(unfinished=100_000))
        runs = {empty: [], full: []}
        for folder in [empty, full] * rounds:
            async with rig(folder) as bench:
                _join_seeded_servers(bench)
                seconds = await bench.start()
                await asyncio.sleep(5)
                runs[folder].append((seconds, bench.resident_mb))
    for index, (name, unit) in enumerate((("Start-up", "s"), ("Idle memory", "MB"))):
        none, many = (median(run[index] for run in runs[folder]) for folder in (empty, full))
        print(f"{name}: {none:.2f} {unit}, then {many:.2f} with 100,000 open: {many / none:.2f}×")


def _join_seeded_servers(bench):
    for number in range(SEEDED.servers):
        bench.discord.add_guild().id = seeding.server_id(number)
    return [guild.add_channel() for guild in bench.discord.guilds]


if __name__ == "__main__":
    run_chosen(shot, postgres, load, burst, memory, startup, capacity)
