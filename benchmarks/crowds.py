"""A raid of 50 and an arena of 200, played and watched: `python -m benchmarks.crowds`."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from random import Random
from statistics import median

import click

from benchmarks.rig import p99, rig
from tests.support.loopback.process import serving_the_page
from tests.support.pages import Tab
from tests.support.process.events import keys_on, post_with
from tests.support.process.playing import Store, control_of
from tests.support.process.tournaments import labels_of


def report(bench, taps, since, seconds):
    """How quickly the taps were answered, and what else the bot asked of Discord."""
    answers = [1000 * tap.answer_seconds for tap in taps if tap.answer_seconds]
    slowest = max(tap.ack_seconds or float("inf") for tap in taps)
    print(
        f"{len(taps):,} taps, {len(answers):,} answered: median {median(answers):.0f} ms,", end=" "
    )
    print(f"p99 {p99(answers):.0f} ms; the slowest was acknowledged in {slowest:.2f} s")
    kinds = Counter((one.method, one.path.split("/")[1]) for one in bench.discord.requests[since:])
    for (method, route), count in kinds.most_common():
        print(f"  {method} /{route}: {count:,} ({count / seconds:.2f} a second)")
    print(*bench.complaints[:5], sep="\n")


async def play_beside(seat, burst, taps, longest_pause=0.5):
    while not burst.done() and seat.is_playing:
        await asyncio.sleep(seat.rng.uniform(0, longest_pause))
        taps += await seat.shoot()


async def raid(members, rounds):
    """Everyone opens a column, and then all fire in the same instant."""
    async with rig() as bench:
        await bench.start()
        channel, rng = bench.discord.add_guild().add_channel(), Random(1)
        users = [bench.discord.add_user(f"m{number}") for number in range(members)]
        others, beside = await bench.seat(10), []
        since, began, taps = len(bench.discord.requests), time.monotonic(), []
        for _ in range(rounds):
            await users[0].slash(channel, "seabattle raid")
            board = post_with(channel, "Take a shot")
            panels = [(await user.click(board, "Take a shot")).message for user in users]
            for user, panel in zip(users, panels, strict=True):
                await user.click(
                    panel, rng.choice([one for one in labels_of(panel) if len(one) == 1])
                )
            burst = [
                user.click(one, rng.choice(keys_on(one)))
                for user, one in zip(users, panels, strict=True)
                if keys_on(one)
            ]
            firing = asyncio.gather(*(tap.answered(30) for tap in burst))
            await asyncio.gather(*(play_beside(seat, firing, beside) for seat in others))
            taps += await firing
            await asyncio.sleep(3)
        print(f"A raid of {members}, firing at once {rounds} times")
        report(bench, taps, since, time.monotonic() - began)
        times = [1000 * one.answer_seconds for one in beside]
        print(f"{len(times)} taps in other games meanwhile: p99 {p99(times):.0f} ms")


async def watched(watchers, raiders, seconds):
    """Pages watch the table of a busy arena, a raid's crew keeps firing, and ten others play."""
    async with rig(env=serving_the_page()) as bench:
        await bench.start()
        guild, beside = bench.discord.add_guild(), []
        users = [bench.discord.add_user(f"m{number}") for number in range(watchers + raiders)]
        post = (await users[0].slash(guild.add_channel(), "seabattle arena", rules="grid")).message
        tabs = []
        for user in users[:watchers]:
            link = (await user.slash(post.channel, "seabattle play")).message.buttons[-1].url
            tabs.append(await Tab(link.partition("#")[0]).follow(link))
            await tabs[-1].do("open", subject=f"e{control_of(post).subject}")
        await users[0].slash(channel := guild.add_channel(), "seabattle raid")
        others, pushes = await bench.seat(10), Counter()

        async def watch(tab):
            while (message := await tab.socket.receive()).data:
                pushes[message.type] += 1

        async def keep_table_changing():
            for number in range(watchers):
                await bench.discord.add_user(f"p{number}").click(post, "Join")
                await asyncio.sleep(0.5)

        async def fire_in_raid(user, rng):
            panel = None
            while True:
                await asyncio.sleep(rng.uniform(1, 3))
                if panel and (keys := keys_on(panel)):
                    await user.click(panel, rng.choice(keys))
                    continue
                if not any("Take a shot" in labels_of(one) for one in channel.messages):
                    await user.slash(channel, "seabattle raid")
                panel = (await user.click(post_with(channel, "Take a shot"), "Take a shot")).message

        crowd = [
            *map(watch, tabs),
            *(fire_in_raid(user, Random(n)) for n, user in enumerate(users[watchers:])),
            keep_table_changing(),
        ]
        tasks, cpu = list(map(asyncio.create_task, crowd)), bench.cpu_ms
        timer = asyncio.create_task(asyncio.sleep(seconds))
        await asyncio.gather(timer, *(play_beside(seat, timer, beside, 2) for seat in others))
        busy = (bench.cpu_ms - cpu) / seconds / 1000
        times = [1000 * tap.answer_seconds for tap in beside]
        for task in tasks:
            task.result() if task.done() else task.cancel()
        await asyncio.gather(*(tab.http.close() for tab in tabs))
        print(f"{pushes.total():,} updates to {watchers} pages; core {busy:.0%} busy")
        print(f"{len(times)} other taps: median {median(times):.0f} ms, p99 {p99(times):.0f} ms")
        print(*bench.complaints[:5], sep="\n")


async def start(members):
    """An arena begins, and every waiting panel becomes a game, while one other member fires."""
    async with rig() as bench:
        await bench.start()
        channel, beside = bench.discord.add_guild().add_channel(), []
        users = [bench.discord.add_user(f"m{number}") for number in range(members)]
        post = (await users[0].slash(channel, "seabattle arena", starts="in 1 hour")).message
        panels = [(await user.click(post, "Join")).message for user in users]
        await bench.cpu_ms_a_shot()  # So that the sprites are drawn.
        others, began = await bench.seat(3), time.monotonic()
        now = round(1000 * time.time())
        await Store(bench.bot).run(f"UPDATE events SET starts_at = {now}, wake_at = {now}")
        dealt = asyncio.create_task(
            bench.discord.until(lambda: all("Start battle" in labels_of(one) for one in panels), 60)
        )
        await asyncio.gather(dealt, *(play_beside(seat, dealt, beside, 0.3) for seat in others))
        times = [1000 * tap.answer_seconds for tap in beside]
        print(f"An arena of {members} has its games after {time.monotonic() - began:.1f} s")
        print(f"{len(times)} other taps: median {median(times):.0f} ms, most {max(times):.0f} ms")
        print(*bench.complaints[:5], sep="\n")


async def arena(members, rules, minutes, think):
    async with rig() as bench:
        await bench.start()
        channel, taps = bench.discord.add_guild().add_channel(), []
        users = [bench.discord.add_user(f"m{number}") for number in range(members)]
        post = (await users[0].slash(channel, "seabattle arena", rules=rules)).message

        async def play(user, rng):
            await asyncio.sleep(rng.uniform(0, 20))
            panel = (await user.click(post, "Join").answered(30)).message
            while True:
                labels = labels_of(panel)
                if keys := keys_on(panel) or [
                    one for one in labels if one in ("Start battle", "Join")
                ]:
                    await asyncio.sleep(rng.uniform(think / 2, 3 * think / 2))
                    if (key := rng.choice(keys)) in labels_of(panel):
                        taps.append(tap := user.click(panel, key))
                        with suppress(TimeoutError):
                            await tap.answered(30)
                else:
                    await asyncio.sleep(0.1)

        since, cpu = len(bench.discord.requests), bench.cpu_ms
        tasks = [asyncio.create_task(play(user, Random(n))) for n, user in enumerate(users)]
        done, _ = await asyncio.wait(tasks, timeout=60 * minutes, return_when="FIRST_COMPLETED")
        for task in tasks:
            task.cancel()
        busy = (bench.cpu_ms - cpu) / (600 * minutes)
        await asyncio.gather(*done)
        await asyncio.sleep(1)
        print(f"An arena of {members}, {rules}, for {minutes} minutes: {busy:.0f}% of a core")
        report(bench, taps, since, 60 * minutes)
        await report_waiting(Store(bench.bot))
        print(f"Public messages left: {len(channel.messages)}")


async def report_waiting(store):
    """A player waits from joining, or from the end of one game, until the next is made."""
    games, players = await store.rows("games"), await store.rows("event_members")
    end = max(one.timer_since for one in games)
    waits, whole = [], 0
    for player in (one for one in players if one.joined_at):
        free = player.joined_at
        for game in (one for one in games if player.user_id in (one.player_0, one.player_1)):
            waits.append((game.created_at - free).total_seconds())
            free = game.ended_at or end
        waits.append(max((end - free).total_seconds(), 0))
        whole += (end - player.joined_at).total_seconds()
    endings = Counter(one.ending for one in games if one.ending)
    print(f"Games ended: {dict(endings)}")
    print(
        f"Waiting: {sum(waits) / whole:.1%} of players' time; the longest wait {max(waits):.1f} s"
    )


@click.command()
@click.argument("part", type=click.Choice(["raid", "arena", "start", "watched"]))
@click.option("--members", type=int, help="Default: 50 in a raid, and 200 in an arena.")
@click.option("--rules", default="grid", show_default=True)
@click.option("--minutes", default=10, show_default=True, help="How much of the arena to play.")
@click.option("--think", default=2.0, show_default=True, help="Mean seconds before each tap.")
def main(part, members, rules, minutes, think):
    if part == "watched":
        asyncio.run(watched(members or 200, 50, seconds=45))
    elif part == "start":
        asyncio.run(start(members or 200))
    elif part == "raid":
        asyncio.run(raid(members or 50, 5))
    else:
        asyncio.run(arena(members or 200, rules, minutes, think))


if __name__ == "__main__":
    main()
