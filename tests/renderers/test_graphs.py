from datetime import date

import numpy as np
import pytest

from renderers import daily_card, rating_picture, review_picture, spread_picture
from renderers.drawing.palette import BLUE, GOLD, MINT
from tests.support.pictures import pixels, where

BELOW_THE_KEY = 90


def plotted(picture, colour):
    return where(pixels(picture), colour)[BELOW_THE_KEY:]


def rise(line):
    """How many pixels higher a line's right end is than its left."""
    rows, columns = np.nonzero(line)
    return rows[columns == columns.min()].mean() - rows[columns == columns.max()].mean()


def test_accuracy_sets_a_bars_height_and_colour():
    picture = review_picture([100, 50], [0.5, 0.2])
    good, fair = (plotted(picture, colour).sum(axis=0).max() for colour in (MINT, GOLD))
    assert good / fair == pytest.approx(2, abs=0.1)
    assert "lowest was shot 2, at 50" in picture.alt


@pytest.mark.parametrize("shots", [1, 2, 100])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_luck_line_follows_the_luck(shots, sign):
    picture = review_picture([0] * shots, [sign * 0.8 * (n + 1) for n in range(shots)])
    assert sign * rise(plotted(picture, BLUE)) > 30
    assert f"{0.8 * shots:.1f}." in picture.alt


def test_each_rating_has_a_line_of_its_own():
    picture = rating_picture({"Classic": range(1500, 1702, 2), "Grid": range(1500, 1339, -8)})
    assert rise(plotted(picture, BLUE)) > 80
    assert rise(plotted(picture, GOLD)) < -60
    assert "Classic: from 1500 to 1700 over 100 games" in picture.alt
    assert "Grid: from 1500 to 1340 over 20 games," in picture.alt


def test_a_rating_that_never_moved_is_a_level_line():
    line = plotted(rating_picture({"Classic": [1500, 1500]}), BLUE)
    assert line.any(axis=0).sum() > 500
    assert abs(rise(line)) < 2


def test_the_latest_score_is_picked_out_where_it_lies():
    scores = {17: 1, 45: 300, 100: 2}
    middles = [np.nonzero(plotted(spread_picture(scores, at), GOLD))[1].mean() for at in scores]
    assert (middles[1] - middles[0]) / (middles[2] - middles[0]) == pytest.approx(28 / 83, abs=0.01)
    assert not plotted(spread_picture(scores, None), GOLD).any()
    assert "303 days played. Best 17 shots, worst 100" in spread_picture(scores, 45).alt


@pytest.mark.parametrize("shots", [17, 50, 100])
def test_a_single_score_fills_the_height(shots):
    assert plotted(spread_picture({shots: 1}, shots), GOLD).sum(axis=0).max() > 250


def test_no_scores_is_said_in_words():
    assert "No days played yet." in spread_picture({}, None).alt


def test_the_daily_card_shows_its_number_date_and_par():
    day = date(2027, 3, 14)
    card = daily_card(12, day, 39)
    assert card == daily_card.__wrapped__(12, day, 39)
    assert "number 12, Sunday 14 March 2027. Par is 39 shots." in card.alt
    for other in ((13, day, 39), (12, date(2027, 3, 15), 39), (12, day, 40)):
        assert (pixels(daily_card(*other))[:, :280] != pixels(card)[:, :280]).any()
