"""What judging a game and finding a training position cost: `python -m benchmarks.coaching`."""

import time
from itertools import pairwise
from random import Random
from statistics import fmean, median

from seabattle.ai import review_shots
from seabattle.ai.review.exercises import generate, worth_training
from seabattle.ai.simulation import play_out, use_one_blas_thread
from seabattle.engine import CLASSIC, Level, random_fleet

GAMES = 50


def told(seconds: list[float]) -> str:
    return f"median {median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms"


def judge_games(level: Level, rng: Random) -> None:
    whole, steps, positions, times = [], [], [], list[float]()
    for _ in range(GAMES):
        chart = play_out(level, CLASSIC, random_fleet(CLASSIC, rng), rng)
        times.clear()
        review = review_shots(chart, checkpoint=lambda: times.append(time.process_time()))
        positions.append(len(worth_training(review)))
        times.append(time.process_time())
        whole.append(times[-1] - times[0])
        steps += [after - before for before, after in pairwise(times)]
    print(f"{GAMES} Classic games played as {level}")
    print(f"  judging one: {told(whole)}")
    print(f"  between chances to give way: {told(steps)}")
    print(f"  training positions from each: {fmean(positions):.1f}")


def generate_positions(rng: Random) -> None:
    seconds = []
    for _ in range(GAMES):
        start = time.process_time()
        generate(rng)
        seconds.append(time.process_time() - start)
    print(f"Generating a position: {told(seconds)}")


if __name__ == "__main__":
    use_one_blas_thread()
    judge_games(Level.NORMAL, Random(1))
    judge_games(Level.HARD, Random(2))
    generate_positions(Random(3))
