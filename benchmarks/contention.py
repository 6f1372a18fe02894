"""Whether a shot waits for other work: `python -m benchmarks.contention`."""

import asyncio
import subprocess
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from benchmarks import seeding
from benchmarks.rig import p99, rig, run_chosen
from benchmarks.speed import load
from tests.support.process.playing import Store, duel, fire

BYSTANDERS = (1, 20)


async def taps_during(bench, ask):
    for count in BYSTANDERS:
        await _taps_during(bench, ask, count)


async def _taps_during(bench, ask, count, rounds=3):
    """Members keep firing from the moment that a burst arrives until its last answer.

    Twenty each begin within half a second, then wait up to two. One alone waits a tenth as long.
    """
    pause = 2 if count > 1 else 0.2
    seats, times, bursts, lengths = await bench.seat(count), [], [], []

    async def keep_firing(seat, answers):
        await asyncio.sleep(seat.rng.random() * pause / 4)
        while not answers.done():
            if not seat.is_playing:
                await seat.begin()
            times.extend(tap.answer_seconds * 1000 for tap in await seat.shoot())
            await asyncio.sleep(seat.rng.random() * pause)

    for _ in range(rounds):
        bursts.append(asked := await ask())
        answers = asyncio.gather(*(one.answered(300) for one in asked))
        began = time.monotonic()
        answers.add_done_callback(lambda _, at=began: lengths.append(time.monotonic() - at))
        await asyncio.gather(answers, *(keep_firing(seat, answers) for seat in seats))
    busy = sum("busy" in one.message.content for asked in bursts for one in asked) / rounds
    spread = f"median {median(times):.0f} ms, p99 {p99(times):.0f}, slowest {max(times):.0f}"
    print(f"  {count} firing, {len(times)} taps: {spread}")
    print(f"    a burst takes {median(lengths):.1f} s")
    print(f"    told busy: {busy:.0f} a burst; errors {len(bench.complaints)}")
    for line in bench.complaints[:3]:
        print(f"    {line}")


async def alone():
    """The same members' taps with no burst, to compare the others with."""

    class Nothing:
        message = SimpleNamespace(content="")

        async def answered(self, _):
            await asyncio.sleep(2)

    async def ask():
        return [Nothing()]

    async with rig() as bench:
        await bench.start()
        print("No burst:")
        await taps_during(bench, ask)


async def hints(count=100):
    async with rig() as bench:
        await bench.start()
        askers = await bench.seat(count)

        async def ask():
            for seat in askers * 2:
                await seat.shoot()
            return [seat.user.click(seat.board, "Hint") for seat in askers]

        print(f"{count} hints at once:")
        await taps_during(bench, ask)


async def reviews(count=100):
    async with rig() as bench:
        await bench.start()
        askers = await bench.seat(count)
        for seat in askers:
            while seat.is_playing:
                await seat.shoot()
        for seat in askers[-3:]:  # So that no figure includes building the tables.
            await seat.user.click(seat.board, "Review")

        async def ask():
            askers.append(askers.pop(0))
            return [seat.user.click(seat.board, "Review") for seat in askers]

        print(f"{count} reviews at once:")
        firsts, lone = [], []
        for _ in range(5):
            asked = [await one.answered(300) for one in await ask()]
            firsts.append(asked[0].answer_seconds)
            lone.append((await askers[0].user.click(askers[0].board, "Review")).answer_seconds)
            askers[:] = askers[30:] + askers[:30]
        first, alone = median(firsts), median(lone)
        print(f"  the first takes {first:.2f} s, and alone {alone:.2f} s: {first / alone:.1f}×")
        await taps_during(bench, ask)


async def leaderboards(count=200, players=50_000):
    """The askers are players, so each page also finds its reader's place."""
    last_month = f"{datetime.now(UTC).replace(day=1) - timedelta(days=1):%Y-%m}"
    crowded = [{"board": "classic-ratings"}, {"board": "month"}, {"season": last_month}]
    with TemporaryDirectory() as folder:
        await seeding.seed(Path(folder), seeding.Size(members=players, days=60))
        async with rig(folder) as bench:
            (guild := bench.discord.add_guild()).id = seeding.server_id(0)
            channel, users = guild.add_channel(), [bench.discord.add_user() for _ in range(count)]
            for number, user in enumerate(users):
                user.id = seeding.member_id(0, 10 * number)
            await bench.start()
            for options in crowded:

                async def ask(options=options):
                    return [one.slash(channel, "seabattle leaderboard", **options) for one in users]

                print(f"{count} pages of {options} at once:")
                await taps_during(bench, ask)


async def posts(count=500):
    """Daily posts fall due together, each its server's first: beside one player, and beside 30."""
    for players, pause in ((1, 0.1), (30, 0)):
        await _posts_beside(count, players, pause)


async def _posts_beside(count, players, pause):
    async with rig() as bench:
        await bench.start()
        discord, times = bench.discord, []
        admin = discord.add_user(admin=True)
        channels = [discord.add_guild().add_channel() for _ in range(count)]
        for channel in channels:
            await admin.slash(channel, "seabattle-admin daily", time="0:00")
        seats = await bench.seat(players)

        async def keep_firing(seat):
            while not all(channel.messages for channel in channels):
                if not seat.is_playing:
                    await seat.begin()
                times.extend(1000 * tap.answer_seconds for tap in await seat.shoot())
                await asyncio.sleep(pause)

        await Store(bench.bot).hurry("daily_schedules", "post_at")
        began, cpu = time.monotonic(), bench.cpu_ms
        await asyncio.gather(*map(keep_firing, seats))
        busy = (bench.cpu_ms - cpu) / (time.monotonic() - began) / 1000
        latest = max(channel.messages[0].created for channel in channels) - began
        print(f"{count} daily posts on a core {busy:.0%} busy: the last after {latest:.0f} s")
        print(f"  taps meanwhile: median {median(times):.0f} ms, p99 {p99(times):.0f} ms")
        print(*bench.complaints[:5], sep="\n")


async def slow_disk(games=300):
    with TemporaryDirectory() as folder:
        library, source = Path(folder, "slow.so"), Path(__file__).with_name("slow_flush.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        await load(games, seconds=60, env={"LD_PRELOAD": library})


async def export(games=20_000):
    with TemporaryDirectory() as folder:
        await seeding.seed(Path(folder), seeding.Size(history=games))
        async with rig(folder) as bench:
            await bench.start()
            channel, user = bench.discord.add_guild().add_channel(), bench.discord.add_user()
            await user.slash(channel, "seabattle data")  # An empty one, to warm up.
            user.id, before = seeding.member_id(0, 0), bench.resident_mb
            asked, peak = user.slash(channel, "seabattle data"), before
            while asked.answer_seconds is None:
                peak = max(peak, bench.resident_mb)
                await asyncio.sleep(0.005)
            size = len(asked.message.files[0].bytes) / 1e6
            print(
                f"Export of {games:,} games: +{peak - before:.0f} MB, {asked.answer_seconds:.1f} s"
            )
            print(f"  a file of {size:.1f} MB")


async def reminders(duels=1000):
    async with rig() as bench:
        await bench.start()
        store, discord = Store(bench.bot), bench.discord
        channels = [discord.add_guild().add_channel() for _ in range(100)] * (duels // 100)
        for channel in channels:
            board, first, _ = await duel(discord.add_user("a"), discord.add_user("b"), channel)
            await fire(first, board)
        await store.until("games", lambda rows: not any(row.redraw_at for row in rows))
        due, seen = round(time.time() * 1000), len(discord.requests)
        await store.run(f"UPDATE games SET wake_at = {due}, deadline = {due + 30_000}")
        began = time.monotonic()
        await discord.until(lambda: len(_sent(discord, seen)) >= duels, 300)
        print(f"{duels:,} reminders: the last after {_sent(discord, seen)[-1] - began:.1f} s")
        print(f"  Discord allows {discord.global_limit} a second; 429s: {discord.rate_limited}")


def _sent(discord, since):
    requests = discord.requests[since:]
    return [one.time for one in requests if one.method == "POST" and one.status == 200]


if __name__ == "__main__":
    run_chosen(alone, hints, reviews, leaderboards, posts, slow_disk, export, reminders)
