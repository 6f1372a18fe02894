"""CPU beside another checkout's: `python -m benchmarks.compare FOLDER [MEASURE...]`.

Both bots stay up and take short turns, so that drift in the machine's speed falls on both alike.
Any library that only the other checkout needs must be on PYTHONPATH.
"""

import asyncio
import os
from pathlib import Path

import click

from benchmarks import pages
from benchmarks.rig import PageSeat, Seat, rig
from tests.support.loopback.process import serving_the_page

SHOTS_A_TURN = 10
PAUSE_SECONDS = 0.02
"""Between the shots on a quiet bot. It is long enough for the processor's caches to go cold."""
CROWD = 100


# Each measure prepares a turn, and yields. It then takes the turn, and yields how many it did.


async def _quiet_shots(bench, kind):
    while True:
        (seat,) = await bench.seat(1, guilds=1, kind=kind)
        while seat.is_playing:
            yield
            shots = 0
            while seat.is_playing and shots < SHOTS_A_TURN:
                await seat.shoot()
                await asyncio.sleep(PAUSE_SECONDS)
                shots += 1
            yield shots


def buttons(bench):
    """A shot by buttons, sweeping"""
    return _quiet_shots(bench, Seat)


def page(bench):
    """A shot from the page, on a quiet bot"""
    return _quiet_shots(bench, PageSeat)


async def crowd(bench):
    """A shot from the page, under load"""
    while True:
        seats = await bench.seat(CROWD, kind=PageSeat)
        while len(seats := [one for one in seats if one.is_playing]) > CROWD / 2:
            yield
            yield len(await asyncio.gather(*(one.shoot() for one in seats)))


async def _after_a_game(bench, ask):
    while True:
        (seat,) = await bench.seat(1, guilds=1)
        while seat.is_playing:
            await seat.shoot()
        yield
        await ask(seat)
        yield 1


def review(bench):
    """A review's first screen"""
    return _after_a_game(bench, lambda seat: seat.user.click(seat.board, "Review"))


def stats(bench):
    """Stats, just after a game"""
    return _after_a_game(bench, lambda seat: seat.user.slash(seat.channel, "seabattle stats"))


# Each measure, with the turns in which a new process draws its sprites, and the counted ones.
MEASURES = {buttons: (15, 100), page: (15, 100), crowd: (3, 40), review: (2, 80), stats: (2, 15)}


async def compare_capacity(theirs):
    """One after the other, since each needs the whole machine."""
    old, new = await pages.capacity(theirs), await pages.capacity()
    print(f"Page games on one core: {old} there, {new} here: {new / old:.2f}")


async def compare(theirs, measures):
    async with (
        rig(env=serving_the_page() | theirs) as there,
        rig(env=serving_the_page()) as here,
    ):
        for bench in (there, here):
            await bench.start()
        for measure in measures:
            turns = {one: measure(one) for one in (there, here)}
            warming, counted = MEASURES[measure]
            await _take_turns(turns, warming)
            old, new = await _take_turns(turns, counted)
            print(f"{measure.__doc__}: {old:.2f} ms there, {new:.2f} ms here: {new / old:.2f}")
        print(*here.complaints[:5], sep="\n")


async def _take_turns(turns, count):
    """Each bot's mean CPU for one of whatever its turns do. Work that it puts off counts too."""
    done = dict.fromkeys(turns, 0)
    uncounted = {bench: await bench.cpu_ms_at_rest() for bench in turns}
    for _ in range(count):
        for bench, turn in turns.items():
            before = await bench.cpu_ms_at_rest()
            await anext(turn)
            uncounted[bench] += await bench.cpu_ms_at_rest() - before
            done[bench] += await anext(turn)
    return [(await bench.cpu_ms_at_rest() - uncounted[bench]) / done[bench] for bench in turns]


_BY_NAME = {one.__name__: one for one in MEASURES}


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(_BY_NAME)))
@click.option("--capacity", is_flag=True, help="Compare how many page games a core holds instead.")
def main(other, names, capacity):
    path = filter(None, [str(other.resolve()), os.environ.get("PYTHONPATH")])
    theirs, measures = {"PYTHONPATH": os.pathsep.join(path)}, map(_BY_NAME.get, names or _BY_NAME)
    asyncio.run(compare_capacity(theirs) if capacity else compare(theirs, measures))


if __name__ == "__main__":
    main()
