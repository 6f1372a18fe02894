"""A second Sonar solver, on plain sets of (column, row). It imports nothing of the product's."""

from collections import Counter
from itertools import product

LENGTHS = (5, 4, 3, 3, 2)
BOARD = set(product(range(10), repeat=2))
LINES_ONLY, SHIPS_TOO, EVERY_REASON = range(3)


def halo(squares):
    return {(x + a, y + b) for x, y in squares for a in (-1, 0, 1) for b in (-1, 0, 1)} - squares


def _runs(length):
    steps = product(sorted(BOARD), ((1, 0), (0, 1)))
    runs = (frozenset((x + a * n, y + b * n) for n in range(length)) for (x, y), (a, b) in steps)
    return [(run, halo(run)) for run in runs if run <= BOARD]


RUNS = {length: _runs(length) for length in LENGTHS}


def tally(squares):
    return Counter(line for x, y in squares for line in (("column", x), ("row", y)))


class Puzzle:
    """What a player knows of a fleet: its counts, and the answers to the shots in `fired`."""

    def __init__(self, fleet, fired=()):
        ships, self.fired = [frozenset(ship.squares) for ship in fleet], set(fired)
        every = set().union(*ships)
        self.sunk = [ship for ship in ships if ship <= self.fired]
        self.hits = (every & self.fired).difference(*self.sunk)
        self.lengths = [len(ship) for ship in ships if ship not in self.sunk]
        self.wanted = tally(every - self.fired)
        self.unknown = {
            (x, y)
            for x, y in BOARD - self.fired
            if self.wanted["column", x] * self.wanted["row", y]
        }.difference(*map(halo, self.sunk))

    def fits(self, length):
        usable = self.unknown | self.hits
        return [
            run
            for run, around in RUNS[length]
            if run <= usable and not run <= self.hits and around.isdisjoint(self.hits)
            if tally(run - self.hits) <= self.wanted
        ]

    def certain(self, skill):
        """The squares that a person of this skill can show to be ships."""
        corners = {(x + a, y + b) for x, y in self.hits for a in (-1, 1) for b in (-1, 1)}
        found = self._filling_lines(self.unknown - corners)
        if skill >= SHIPS_TOO and self.lengths:
            by_ship = [self.fits(length) for length in set(self.lengths)]
            runs = [run for of_one in by_ship for run in of_one]
            by_hit = [[run for run in runs if hit in run] for hit in self.hits]
            found = found.union(*(self.unknown.intersection(*ways) for ways in by_ship + by_hit))
            if skill == EVERY_REASON:
                found |= self._filling_lines(self.unknown & set().union(*runs))
        return found

    def _filling_lines(self, room):
        full = {line for line, squares in tally(room).items() if squares == self.wanted[line]}
        return {(x, y) for x, y in room if ("column", x) in full or ("row", y) in full}

    def chances(self):
        """Each untried square's share of all the fleets that fit, by trying every one."""
        options = {length: self.fits(length) for length in self.lengths}

        def fleets(lengths, taken, barred):
            if not lengths:
                if self.hits <= taken and tally(taken - self.hits) == self.wanted:
                    yield taken
                return
            for run in options[lengths[0]]:
                if barred.isdisjoint(run) and tally((taken | run) - self.hits) <= self.wanted:
                    yield from fleets(lengths[1:], taken | run, barred | run | halo(run))

        found = list(fleets(self.lengths, set(), set()))
        return {at: sum(at in one for one in found) / len(found) for at in BOARD - self.fired}


def is_solved_by(fleet, skill):
    fired = set()
    while certain := Puzzle(fleet, fired).certain(skill):
        fired |= certain
    return fired == {square for ship in fleet for square in ship.squares}
