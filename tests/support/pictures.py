"""Seeded positions to draw, and ways to look at the pictures."""

from io import BytesIO
from random import Random

import numpy as np
from PIL import Image

from renderers import Side
from renderers.drawing.layout import big_grid
from seabattle.engine import CLASSIC, Game, parse_fleet, parse_square, random_fleet

SIDES = (Side("YOUR FLEET", "Your fleet"), Side("ENEMY FLEET", "The computer's fleet"))
LONG_SIDES = (Side("BLUE FLEET", "م" * 60), Side("ORANGE FLEET", "W" * 60))
FLEET = parse_fleet("A1-A5 C1-F1 C3-C5 E3-G3 J9-J10", CLASSIC)
OTHER_FLEET = parse_fleet("A1-A5 D8-G8 H1-H3 B7-B9 J9-J10", CLASSIC)


def squares(text):
    return [parse_square(word, 10) for word in text.split()]


def hunt(shots="", fleet=FLEET):
    return Game.start(CLASSIC, ((), fleet)).play(squares(shots))


def duel(shots="", fleets=(FLEET, FLEET), rules=CLASSIC):
    return Game.start(rules, fleets).play(squares(shots))


def random_game(rules, seed):
    """Each position of a game fired at random, which leaves the most scattered grids."""
    rng = Random(seed)
    games = [Game.start(rules, (random_fleet(rules, rng), random_fleet(rules, rng)))]
    while (game := games[-1]).winner is None:
        games.append(game.play([rng.choice(game.target_of(game.turn).untried)]))
    return games


def longest_game():
    """199 moves: both sides fire at every square, and keep a ship's square for the last."""
    rng = Random(0)
    fleets = random_fleet(CLASSIC, rng), random_fleet(CLASSIC, rng)
    orders = []
    for fleet in reversed(fleets):
        last = fleet[0].start
        orders.append([*rng.sample([at for at in CLASSIC.squares if at != last], 99), last])
    shots = [square for pair in zip(*orders, strict=True) for square in pair]
    return Game.start(CLASSIC, fleets).play(shots[:199])


def opened(picture, mode="RGB"):
    return Image.open(BytesIO(picture.data)).convert(mode)


def pixels(picture, mode="RGB"):
    return np.asarray(opened(picture, mode), dtype=int)


def square_pixels(picture, name, mode="RGB"):
    """One square of a Classic picture's big grid."""
    grid = big_grid(10)
    left, top = grid.corner(parse_square(name, 10))
    return pixels(picture, mode)[top : top + grid.cell, left : left + grid.cell]


def changed_squares(first, second):
    """The names of the squares of the big Classic grid that differ between two pictures."""
    grid = big_grid(10)
    changed = (pixels(first) != pixels(second)).any(axis=2)
    found = set()
    for square in CLASSIC.squares:
        left, top = grid.corner(square)
        if changed[top : top + grid.cell, left : left + grid.cell].any():
            found.add(str(square))
    return found


def where(image_pixels, colour):
    return (image_pixels == colour).all(axis=2)
