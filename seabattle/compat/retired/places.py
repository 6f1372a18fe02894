"""What `seabattle.ai.nemesis.places` was released with, and Nemesis no longer needs."""

from itertools import chain, permutations, product

from seabattle.ai.large_cases import equal_ships
from seabattle.ai.nemesis.places import lengths_of, mirror_images
from seabattle.ai.tables import Integers
from seabattle.engine import Rules


def images_of(places: Integers, rules: Rules) -> Integers:
    """`mirror_images` in every order of equal ships, as `[fleet, symmetry, order, ship]`."""
    orders = product(*map(permutations, equal_ships(lengths_of(rules))))
    return mirror_images(places, rules)[:, :, [list(chain(*order)) for order in orders]]
