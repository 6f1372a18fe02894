import pytest

from seabattle.features.duel.glicko import Rating


def test_the_papers_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = Rating(1500, 200, 0.06).after(games)
    assert after.rating == pytest.approx(1464.05, abs=0.005)
    assert after.deviation == pytest.approx(151.52, abs=0.005)
    assert after.volatility == pytest.approx(0.059996, abs=1e-6)


def test_an_upset_raises_volatility():
    assert Rating(1200, 50).after([(Rating(2000, 50), 1)] * 5).volatility > 0.0601


def test_a_rating_settles_with_play_and_loosens_with_rest():
    rating = Rating()
    for game in range(12):
        assert rating.is_provisional or game > 8
        rating = rating.after([(Rating(1500, 60), game % 2)])
    assert not rating.is_provisional
    assert rating.rested(100).is_provisional
    assert rating.rested(1e6).deviation == 350
