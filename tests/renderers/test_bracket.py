from io import BytesIO

import pytest
from PIL import Image

from renderers.bracket_words import Meeting
from renderers.cards.bracket import bracket_picture, shown_as_numbers
from seabattle.features.events.tournament.brackets import Bracket


def rounds_after(size, games):
    """The lower seed always wins."""
    winners = {}
    while len(winners) < games:
        pairing = Bracket(size, winners).playable[0]
        winners[pairing.spot] = max(pairing.players)
    rounds = Bracket(size, winners).rounds
    return [[Meeting(one.seeds, one.winner) for one in pairings] for pairings in rounds]


@pytest.mark.parametrize("size", [3, 5, 8, 17, 64])
def test_the_picture_follows_the_results_and_its_alt_text_fits(size):
    names = {seed: f"{seed:W<32}" for seed in range(1, size + 1)}
    stages = [rounds_after(size, games) for games in (0, size // 2, size - 1)]
    pictures = [bracket_picture(rounds, names) for rounds in stages]
    assert len({one.data for one in pictures}) == 3
    for picture in pictures:
        width, height = Image.open(BytesIO(picture.data)).size
        assert len(picture.alt) <= 1024
        assert height <= 1.2 * width
    assert " vs " in pictures[0].alt
    assert "champion" not in pictures[1].alt
    assert f"{names[stages[2][-1][0].winner]} is the champion" in pictures[2].alt
    assert ("has the rest" in pictures[2].alt) == (size > 8)


def test_a_name_that_the_font_lacks_is_drawn_as_its_seed_and_kept_in_the_alt_text():
    rounds, names = rounds_after(3, 0), {1: "Zoë", 2: "山田", 3: "🔥 ann"}
    picture = bracket_picture(rounds, names)
    assert shown_as_numbers(rounds, names) == [2, 3]
    assert "山田 vs 🔥 ann" in picture.alt
    assert picture.data == bracket_picture(rounds, {1: "Zoë", 2: "#2", 3: "#3"}).data
