"""A shot's CPU beside another checkout's: `python -m benchmarks.compare FOLDER`.

Both bots stay up and take turns, ten shots at a time, so that drift in the machine's speed
falls on both alike.
"""

import asyncio
from pathlib import Path

import click

from benchmarks.rig import rig

SHOTS_A_TURN = 10


async def compare(other, games):
    async with rig(env={"PYTHONPATH": other.resolve()}) as theirs, rig() as ours:
        benches = (theirs, ours)
        for bench in benches:
            await bench.start()
        seats = {bench: await bench.seat(games) for bench in benches}
        began, shots = {bench: bench.cpu_ms for bench in benches}, dict.fromkeys(benches, 0)
        while all(seats.values()):
            for bench in benches:
                for _ in range(SHOTS_A_TURN):
                    await seats[bench][0].shoot()
                    shots[bench] += 1
                    if not seats[bench][0].is_playing:
                        seats[bench].pop(0)
                        break
        before, now = ((bench.cpu_ms - began[bench]) / shots[bench] for bench in benches)
        print(f"CPU a shot: {now:.2f} ms here over {shots[ours]} shots, {before:.2f} ms there")
        print(f"  ratio {now / before:.2f}")


@click.command()
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", default=40, show_default=True)
def main(other, games):
    asyncio.run(compare(other, games))


if __name__ == "__main__":
    main()
