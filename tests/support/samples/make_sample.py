"""Write the populated sample of the current format: `python -m tests.support.samples.make_sample`.

Run it once for each new format, and never again: a sample stands for a released database.
"""

import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from seabattle.db.formats import known_formats
from seabattle.hosting.installation import Installation
from tests.support.bot.private_duels import agree, find, guest, hunt, invite
from tests.support.bot.seasons import choose_prize, score
from tests.support.bot.world import HOUR, running_world

SAMPLES = Path(__file__).parent


async def populate(world):
    """Something in every table, and a game of each mode and phase."""
    ann, bob, cat = world.ann, world.bob, world.cat
    await world.admin.slash("seabattle-admin daily", time="1:01", timezone="Berlin")
    await score(bob, 35, 0)  # On December 31, so Bob is champion once the grace is over.
    await world.pass_time(HOUR)
    await choose_prize(world, world.prize_role())
    await ann.win(await ann.start(rules="grid", level="hard"))
    await ann.win(daily := await ann.slash("daily"), misses=3)
    await ann.click(daily, "Share")
    await bob.fire(await bob.slash("daily"), "E5")
    await world.finish((await world.duel(rules="grid"))[0], bob, ann)
    board, first, _ = await world.duel(pace="daily")
    await first.fire(board, "C3")
    await cat.slash("challenge")
    await cat.fire(await cat.start(level="expert"), "B2")
    await cat.slash("pass-and-play")
    await cat.click(await cat.slash("settings"), "Text mode: turn on")
    await world.admin.slash("seabattle-admin exclude", player=cat.actor)
    post = await cat.click(await cat.slash("hunt", own_fleet=True, minutes=600), "Start battle")
    await bob.fire(await bob.click(post, "Join the hunt"), "D4")
    await world.admin.click(post, "Join the hunt")
    knockout = await ann.slash("tournament", rules="grid", pace="daily")
    for player, label in ((ann, "Join"), (bob, "Join"), (cat, "Join"), (ann, "Start")):
        await player.click(knockout, label)
    await ann.fire(await ann.click(await ann.slash("raid"), "Take a shot"), "A1")
    await bob.click(await ann.slash("arena", starts="120m"), "Join")
    await world.admin.slash("seabattle-admin night", day="friday")
    await world.admin.slash("daily")
    await world.admin.slash("seabattle-admin exclude", player=(dan := world.join("dan")).actor)
    await dan.erase()
    question = await world.admin.click(await world.admin.slash("data"), "Delete my data")
    await world.admin.click(question, "Yes, delete")
    await world.admin.slash("new")
    await bob.slash("hunt", own_fleet=True)
    await world.serve_page()
    await cat.open_board(await bob.start())
    await agree(ann)
    await find(ann)
    await bob.click(
        await bob.click(await hunt(bob, await find(bob), 2, 9), "Say"), "Never meet again"
    )
    await find(ann)
    await guest(world, (await invite(bob))[1])
    await world.admin.click(
        await world.admin.slash("seabattle-admin settings"), "Other servers: turn off"
    )
    await ann.slash("review")
    await ann.slash("train")
    world.context.uptime.set_available(world.guild.id, False, world.env.now())
    await world.pass_time(10)
    await world.restart(30)


async def main():
    with TemporaryDirectory() as folder:
        installation = Installation(Path(folder))
        async with running_world(installation) as world:
            await populate(world)
        with (
            closing(sqlite3.connect(installation.file)) as database,
            (SAMPLES / f"{known_formats()[-1]}.sql").open("x", encoding="utf-8") as sample,
        ):
            sample.writelines(f"{statement}\n" for statement in database.iterdump())


def tables_in(version):
    script = (SAMPLES / f"{version}.sql").read_text(encoding="utf-8")
    return set(re.findall(r"CREATE TABLE (\w+)", script)) - {"alembic_version"}


def unpack(version, to):
    with closing(sqlite3.connect(to)) as database:
        database.executescript((SAMPLES / f"{version}.sql").read_text(encoding="utf-8"))


if __name__ == "__main__":
    asyncio.run(main())
