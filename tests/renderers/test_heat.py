import numpy as np

from renderers import heat_picture
from renderers.drawing.palette import PINK, WHITE
from seabattle.engine import GRID, Chart
from tests.support.pictures import hunt, opened, square_pixels, squares, where

GAME = hunt("A1 J9 J10 E6")
CHART = GAME.target_of(0)
RISING = squares("B8 C8 D8 E8 F8 G8")
CHANCES = dict.fromkeys(CHART.untried, 0.0) | {at: n / 10 for n, at in enumerate(RISING)}
(BEST,) = squares("A2")
CHANCES[BEST] = 0.62


def test_likelier_squares_are_lighter_in_greyscale():
    picture = heat_picture(CHART, CHANCES, BEST)
    greys = [np.median(square_pixels(picture, str(at), "L")) for at in RISING]
    assert np.diff(greys).min() > 10


def test_the_best_square_and_the_one_fired_at_have_their_own_marks():
    picture = heat_picture(CHART, CHANCES, BEST, RISING[2])
    best, fired = square_pixels(picture, "A2"), square_pixels(picture, "D8")
    assert where(best, WHITE).sum() > 100
    assert where(fired, PINK).sum() > 100
    assert not where(best, PINK).any()
    assert "Best square: A2, 62%. Fired at: D8, 20%. Other likely squares: G8 50%" in picture.alt


def test_hidden_ships_are_left_out():
    revealed = GAME.final_view().charts[1]
    assert heat_picture(revealed, CHANCES, BEST) == heat_picture(CHART, CHANCES, BEST)


def test_a_shot_into_crossed_off_water_is_marked():
    picture = heat_picture(CHART, CHANCES, BEST, *squares("I9"))
    assert where(square_pixels(picture, "I9"), PINK).any()
    assert "Fired at: I9, 0%." in picture.alt


def test_only_certainty_reads_as_all_or_nothing():
    sure, nearly, hardly = GRID.squares[:3]
    picture = heat_picture(Chart(GRID), {sure: 1, nearly: 0.998, hardly: 0.001}, sure)
    assert "A1, 100%. Other likely squares: B1 99%, C1 <1%." in picture.alt
    assert opened(picture).width == 720
