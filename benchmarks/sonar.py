"""Reproduce the Sonar figures in benchmarks/README.md.

python -m benchmarks.sonar [GAMES]
"""

import sys
from collections import Counter
from random import Random
from statistics import median

from benchmarks.opponents import milliseconds
from seabattle.ai import chances, fair_fleet
from seabattle.ai.simulation import deal_fleets, hunt_fleets, summarise
from seabattle.ai.sonar.dealing import SONAR_LEVELS, level_of
from seabattle.engine import SONAR, Chart, Level

TIMED = 2000


def report(name, times):
    print(f"{name}: median {median(times):.1f} ms, slowest of {len(times)} {max(times):.1f} ms")


def main(games):
    rng = Random()
    seed = rng.getrandbits(32)
    for level, count in (
        (Level.NORMAL, games // 10),
        (Level.HARD, games // 10),
        (Level.EXPERT, games),
    ):
        hunts = hunt_fleets(level, SONAR, deal_fleets(SONAR, count, seed), seed)
        shots = summarise([len(chart.shots) for _, chart in hunts])
        print(f"{level.label}: {shots.mean:.3f} ± {shots.standard_error:.3f} shots, {count} fleets")
    fleets = [fleet for _, fleet in deal_fleets(SONAR, TIMED, seed)]
    for level, count in Counter(map(level_of, fleets)).most_common():
        print(f"Random fleets that are {level.label if level else 'not fair'}: {count / TIMED:.1%}")
    report("Opening chances", [milliseconds(chances, Chart.of(SONAR, one)) for one in fleets])
    for level in SONAR_LEVELS:
        report(f"Dealing {level.label}", [milliseconds(fair_fleet, rng, level) for _ in fleets])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
