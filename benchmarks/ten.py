"""Reproduce the figures for Ten in benchmarks/README.md.

    python -m benchmarks.ten [PART...] [--games N] [--seed N]

Times are the CPU time of one thread. Salvo and Nemesis are measured by `salvo.py` and `nemesis.py`,
with `--rules Ten`. Tuning keeps to seeds from 1,000,000.
"""

import tracemalloc
from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import click
import numpy as np

from benchmarks import true_chances
from benchmarks.opponents import (
    LEVELS,
    TEN_SHIPS,
    hunts,
    mean_and_error,
    milliseconds,
    scattered_hits,
    timed_expert_moves,
)
from renderers import heat_picture
from seabattle.ai import chances, choose_shot, review_shots
from seabattle.ai.probability.counting import EFFORT, count_fleets
from seabattle.ai.probability.positions import Position
from seabattle.ai.review.scoring import REVIEW_EFFORT
from seabattle.ai.simulated_members import place_one_by_one
from seabattle.ai.simulation import play_out, use_one_blas_thread
from seabattle.engine import (
    CLASSIC,
    TEN,
    Chart,
    Level,
    answer,
    clashes,
    format_fleet,
    parse_fleet,
    placements,
    random_fleet,
)

LONGER, BOAT = TEN.ships[:6], TEN.ships[-1]
EXAMPLE = parse_fleet("A1-A4 C1-C3 C5-C7 A6-A7 A9-A10 C9-C10 E1 E3 E5 E7", TEN)[:6]

# An exact count that needs more states than this is left to the sampler, to save time.
_MOST_STATES = 200_000

# Where Perelman's strategy packs the longer ships, by column and row. They fit in nothing smaller
# than three columns, 5×7 or 6×6.
FORMS = {
    "three lines along a side": lambda column, row: column < 3,
    "four lines along a side": lambda column, row: column < 4,
    "a corner of 5×7": lambda column, row: column < 5 and row < 7,
    "a corner of 6×6": lambda column, row: column < 6 and row < 6,
    "two opposite edges": lambda column, row: column in (0, 9),
    "two edges and their corner": lambda column, row: min(column, row) == 0 or max(column, row) < 3,
}


@cache
def places_in(form, symmetry):
    def is_inside(square):
        column, row = reversed(square) if symmetry & 4 else square
        return FORMS[form](9 - column if symmetry & 1 else column, 9 - row if symmetry & 2 else row)

    each = (placements(kind, TEN.size) for kind in LONGER)
    return [[ship for ship in ships if all(map(is_inside, ship.squares))] for ships in each]


def random_pack(form, rng):
    """The longer ships in some arrangement of a form, at any side or corner."""
    return place_one_by_one(TEN, places_in(form, rng.randrange(8)), rng)


def water_left_by(pack):
    taken = {at for ship in pack for at in (*ship.squares, *ship.surroundings(TEN.size))}
    return set(TEN.squares) - taken


def with_boats(pack, rng):
    """A whole fleet, with the boats uniformly random in the water that a pack leaves."""
    water = water_left_by(pack)
    places = [boat for boat in placements(BOAT, TEN.size) if boat.start in water]
    while clashes(TEN, boats := tuple(rng.choices(places, k=4))):
        pass
    return (*pack, *boats)


def shots_against(packs, rng, level=Level.EXPERT):
    return [len(play_out(level, TEN, with_boats(pack, rng), rng).shots) for pack in packs]


def difficulty(pack, rng):
    """One game's shots at and round the pack, plus the usual shots to search the other water.

    It ranks packs as whole games would, without the luck of finding the boats.
    """
    fleet, water, chart = with_boats(pack, rng), water_left_by(pack), Chart(TEN)
    while chart.afloat and chart.afloat[0].length > 1:
        chart = chart.after(answer(TEN, fleet, chart.tried, choose_shot(Level.EXPERT, chart, rng)))
    return len(chart.tried - water) + 0.72 * len(water)


def dealing(games, seed):
    rng = Random(seed)
    first, *times = (milliseconds(random_fleet, TEN, rng) for _ in range(games + 1))
    yield f"{spread(times)}; the first, which builds tables, {first:.1f} ms"


def uniformity(games, seed):
    """Compare how often dealt fleets cover each square with the independent sampler's chances."""
    rng, truth = Random(seed), true_chances.sample(Chart(TEN), np.random.default_rng(seed))
    fleets = (random_fleet(TEN, rng) for _ in range(games))
    covered = Counter(square for fleet in fleets for ship in fleet for square in ship.squares)
    gap = np.array([covered[square] for square in TEN.squares]) / games - truth.chance
    error = np.sqrt(truth.chance * (1 - truth.chance) / games + truth.standard_error**2)
    yield (
        f"{100 * abs(gap).max():.2f} points out at worst; in standard errors, "
        f"{abs(gap / error).max():.1f} at worst and {np.std(gap / error):.2f} typically"
    )


def strength(levels, names, games, seed):
    for level in levels:
        for name in names:
            shots = [len(chart.shots) for chart in hunts(level, TEN_SHIPS[name], games, seed)]
            yield f"{level}, {name}: {mean_and_error(shots)} shots"


def levels(games, seed):
    return strength(
        [level for level in LEVELS if level is not Level.EXPERT], TEN_SHIPS, games, seed
    )


def expert(games, seed):
    return strength([Level.EXPERT], ["Ten"], games, seed)


def expert_touching(games, seed):
    return strength([Level.EXPERT], ["Ten, touching"], games, seed)


def perelman(games, seed):
    rng = Random(f"perelman {seed}")
    yield f"the example: {mean_and_error(shots_against([EXAMPLE] * games, rng))} shots"
    for form in FORMS:
        packs = [random_pack(form, rng) for _ in range(games)]
        yield f"{form}: {mean_and_error(shots_against(packs, rng))} shots"


def hardest_packs(games, seed):
    """Sift each form's arrangements in rounds, then play the hardest again with new boats."""
    rng = Random(f"hardest {seed}")
    for form in FORMS:
        drawn = (place_one_by_one(TEN, places_in(form, 0), rng) for _ in range(games // 2))
        packs = list({frozenset(pack): pack for pack in drawn}.values())
        tried = len(packs)
        for each, kept in ((1, 1 + games // 20), (4, 1 + games // 100), (16, 1)):
            packs.sort(key=lambda pack: -sum(difficulty(pack, rng) for _ in range(each)))
            del packs[kept:]
        shots = mean_and_error(shots_against(packs * games, rng))
        yield f"{form}, hardest of {tried}: {format_fleet(packs[0])}, {shots} shots"


def varied_positions(rules, count, rng):
    """Positions with four or more ships afloat: from games at every level, and scattered hits."""
    for number in range(count):
        if number % 6 == 5:
            yield scattered_hits(rules, rng, rng.choice([1, 2]))
            continue
        game = play_out(LEVELS[number % 6], rules, random_fleet(rules, rng), rng)
        seventh_sinking = [at for at, shot in enumerate(game.shots) if shot.sunk][6]
        yield game.before(rng.randint(0, seventh_sinking))


def chances_error(games, seed):
    for name, rules in TEN_SHIPS.items():
        errors = {"an exact count": [], "the independent sampler": []}
        for chart in varied_positions(rules, games, Random(seed)):
            truth = true_chances.count_exactly(chart, _MOST_STATES)
            truth = truth or true_chances.sample(chart, np.random.default_rng(seed))
            counts = (count_fleets(Position.of(chart), each) for each in (EFFORT, REVIEW_EFFORT))
            worst = [100 * abs(count.chance - truth.chance).max() for count in counts]
            against = "the independent sampler" if truth.standard_error else "an exact count"
            errors[against].append([*worst, 100 * truth.standard_error])
        for against, found in errors.items():
            if found:
                hint, review, own = np.max(found, axis=0)
                yield (
                    f"{name}, {len(found)} positions against {against} (± {own:.2f}): "
                    f"{hint:.2f} points at worst in a hint, {review:.2f} in a review"
                )


def hint_time(games, seed):
    """A hint before every third shot of Normal's games. The rule sets take turns."""
    rule_sets = {"Classic": CLASSIC, **TEN_SHIPS}
    times = {name: [] for name in rule_sets}
    played = (hunts(Level.NORMAL, rules, games, seed) for rules in rule_sets.values())
    for charts in zip(*played, strict=True):
        for name, game in zip(rule_sets, charts, strict=True):
            for chart in map(game.before, range(0, len(game.shots), 3)):
                counting, chance = milliseconds(chances, chart), chances(chart)
                drawing = milliseconds(heat_picture, chart, chance, max(chance, key=chance.get))
                times[name].append((counting, counting + drawing))
    for name, own in times.items():
        ratios = np.mean(own, axis=0) / np.mean(times["Classic"], axis=0)
        for job, column, ratio in zip(("chances", "hint"), np.transpose(own), ratios, strict=True):
            yield f"{name}, {job}: {spread(column)}; {ratio:.2f} times Classic's mean"


def memory(games, seed):
    """The most that is allocated at once for a position's chances and Expert's move."""
    for name, rules in TEN_SHIPS.items():
        peaks, rng = [], Random(seed)
        for chart in varied_positions(rules, games, rng):
            tracemalloc.start()
            chances(chart)
            choose_shot(Level.EXPERT, chart, rng)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
        yield f"{name}: {max(peaks):.1f} MB at most"


def move_time(games, seed):
    for name, rules in TEN_SHIPS.items():
        yield f"{name}: {spread(timed_expert_moves(rules, games, seed))}"


def review_time(games, seed):
    charts = hunts(Level.NORMAL, TEN, games, seed)
    yield f"Normal's games: {spread([milliseconds(review_shots, chart) for chart in charts])}"


def spread(times):
    median, p99 = np.percentile(times, [50, 99])
    return f"mean {fmean(times):.2f} ms, median {median:.2f}, p99 {p99:.1f}, most {max(times):.1f}"


# Each part, and the number of games or positions behind its published figures.
PARTS = {
    "dealing": (dealing, 5000),
    "uniformity": (uniformity, 10_000),
    "move-time": (move_time, 30),
    "hint-time": (hint_time, 20),
    "review-time": (review_time, 10),
    "memory": (memory, 120),
    "chances-error": (chances_error, 36),
    "levels": (levels, 500),
    "expert": (expert, 20_000),
    "expert-touching": (expert_touching, 200),
    "perelman": (perelman, 200),
    "hardest-packs": (hardest_packs, 300),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", type=click.IntRange(min=4), help="Fewer, for a quick look.")
@click.option("--seed", default=1, show_default=True)
def main(parts, games, seed):
    """Measure Ten. With no parts named, run them all: about half an hour."""
    use_one_blas_thread()
    for name in parts or PARTS:
        part, usual_games = PARTS[name]
        print(f"# {name}", flush=True)
        for line in part(games or usual_games, seed):
            print(line, flush=True)


if __name__ == "__main__":
    main()
