"""A shot's CPU beside another checkout's: `python -m benchmarks.compare FOLDER`.

The bots all stay up and take turns, ten shots at a time, so that drift in the machine's speed
falls on all alike.
"""

import asyncio
from pathlib import Path

import click

from benchmarks.rig import PageSeat, Seat, rig
from tests.support.loopback.process import serving_the_page

SHOTS_A_TURN = 10
WARMING_GAMES = 5
"""Not counted: a new process draws its sprites and builds its tables when it first needs them."""


async def compare(other, games):
    async with (
        rig(env={"PYTHONPATH": other.resolve()}) as theirs,
        rig() as buttons,
        rig(env=serving_the_page()) as page,
    ):
        benches = {theirs: Seat, buttons: Seat, page: PageSeat}
        for bench in benches:
            await bench.start()
            for seat in await bench.seat(WARMING_GAMES, kind=benches[bench]):
                while seat.is_playing:
                    await seat.shoot()
        seats = {bench: await bench.seat(games, kind=kind) for bench, kind in benches.items()}
        began, shots = {bench: bench.cpu_ms for bench in benches}, dict.fromkeys(benches, 0)
        while all(seats.values()):
            for bench in benches:
                for _ in range(SHOTS_A_TURN):
                    await seats[bench][0].shoot()
                    shots[bench] += 1
                    if not seats[bench][0].is_playing:
                        seats[bench].pop(0)
                        break
        there, *here = ((bench.cpu_ms - began[bench]) / shots[bench] for bench in benches)
        print(f"CPU a shot there, by buttons: {there:.2f} ms over {shots[theirs]} shots")
        for name, cost in zip(("by buttons", "on the page"), here, strict=True):
            print(f"  here, {name}: {cost:.2f} ms, {cost / there:.2f} of that")


@click.command()
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", default=40, show_default=True)
def main(other, games):
    asyncio.run(compare(other, games))


if __name__ == "__main__":
    main()
