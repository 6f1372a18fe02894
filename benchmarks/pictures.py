"""What a turn's picture costs, against Pillow saving the same picture as an RGB PNG.

Run it with `python -m benchmarks.pictures`.
"""

from collections.abc import Iterator
from io import BytesIO
from random import Random
from statistics import fmean, median
from time import thread_time

from PIL import Image

from renderers import Side, battle_picture, replay_picture, result_picture, warm_up
from seabattle.engine import CLASSIC, GRID, Game, Rules, random_fleet

GAMES = 20
SIDES = (Side("YOUR FLEET", "Your fleet"), Side("ENEMY FLEET", "The computer's fleet"))


def baseline_ms(png_bytes: bytes, repeats: int = 3) -> float:
    """The CPU that Pillow takes to save this picture as an RGB PNG at default settings.

    Decoding is left out, and the quickest of the repeats counts.
    """
    image = Image.open(BytesIO(png_bytes)).convert("RGB")
    times = []
    for _ in range(repeats):
        start = thread_time()
        image.save(BytesIO(), "PNG")
        times.append(_ms_since(start))
    return min(times)


def positions(rules: Rules, rng: Random) -> Iterator[Game]:
    """A game after each shot, between two sides that follow up their hits."""
    game = Game.start(rules, (random_fleet(rules, rng), random_fleet(rules, rng)))
    while game.winner is None:
        target = game.target_of(game.turn)
        game = game.fire(game.turn, rng.choice(target.leads or target.open_water))
        yield game


def measure(rules: Rules) -> None:
    """Each position is drawn once, in order, so new tiles cost what they would in play."""
    costs, baselines, sizes, results, replays = [], [], [], [], []
    for seed in range(1, GAMES + 1):
        games = list(positions(rules, Random(seed)))
        middle = []
        for played, game in enumerate(games):
            view = game.spectator_view() if seed % 2 else game.player_view(0)
            start = thread_time()
            picture = battle_picture(view, SIDES, focus=1)
            cost = _ms_since(start)
            sizes.append(len(picture.data))
            if 0.4 <= played / len(games) <= 0.6:
                costs.append(cost)
                middle.append(picture.data)
        baselines += [baseline_ms(data) for data in middle]
        final = games[-1].final_view()
        results.append(len(result_picture(final, SIDES, games[-1].winner).data))
        start = thread_time()
        replay = replay_picture(final, SIDES, focus=1)
        replays.append((_ms_since(start), len(replay.data)))

    cost, baseline = fmean(costs), fmean(baselines)
    print(f"{rules.rule_set.title()}, {GAMES} games")
    print(f"  mid-game picture  {cost:.2f} ms mean, {median(costs):.2f} ms median, with alt text")
    print(f"  baseline          {baseline:.2f} ms mean: the picture takes 1/{baseline / cost:.1f}")
    print(f"  turn              {median(sizes):,.0f} bytes median, {max(sizes):,} at most")
    print(f"  result            {max(results):,} bytes at most")
    print(
        f"  replay            {median(ms for ms, _ in replays):.0f} ms median, "
        f"{max(size for _, size in replays):,} bytes at most"
    )


def main() -> None:
    start = thread_time()
    warm_up()
    print(f"Warming up: {_ms_since(start):.0f} ms")
    for rules in (CLASSIC, GRID):
        measure(rules)


def _ms_since(start: float) -> float:
    return (thread_time() - start) * 1000


if __name__ == "__main__":
    main()
