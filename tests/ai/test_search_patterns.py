from itertools import combinations
from random import Random

from seabattle.ai.search_patterns import best_diagonals, destroyer_cover, diagonals


def test_a_checkerboard_colour_has_50_squares():
    assert {squares.bit_count() for squares in diagonals(10, 2)} == {50}


def test_every_third_diagonal_has_33_or_34_squares():
    assert sorted(squares.bit_count() for squares in diagonals(10, 3)) == [33] * 4 + [34] * 2


def test_the_best_diagonals_are_those_most_searched():
    pattern = diagonals(10, 3)[0]
    searched = pattern & (1 << 50) - 1
    assert best_diagonals((1 << 100) - 1 - searched, 10, 3) == pattern - searched


def union_of_smallest_covers(squares, size):
    pairs = [
        {a, b} for a, b in combinations(squares, 2) if b - a == size or (b - a == 1 and b % size)
    ]
    for count in range(len(squares) + 1):
        covers = [c for c in combinations(squares, count) if all(p.intersection(c) for p in pairs)]
        if covers:
            return set().union(*covers)
    raise AssertionError("All the squares together are a cover.")


def test_the_destroyer_cover_matches_brute_force():
    rng = Random(1)
    for _ in range(200):
        size = rng.choice([4, 5])
        squares = sorted(rng.sample(range(size * size), rng.randint(0, 13)))
        cover = destroyer_cover(sum(1 << square for square in squares), size)
        assert cover == sum(1 << square for square in union_of_smallest_covers(squares, size))


def test_the_first_miss_settles_which_colour_to_search():
    colour = diagonals(10, 2)[0]
    assert destroyer_cover((1 << 100) - 1 - (1 << 44), 10) == colour - (1 << 44)
