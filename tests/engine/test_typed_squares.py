from random import Random

import pytest

from seabattle.engine import CLASSIC, MAX_SQUARES_TEXT, Refusal, parse_square, parse_squares


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("ｂ４", "B4"),
        ("\u200bb\u00a04\ufeff", "B4"),
        ("𝐁𝟒", "B4"),
        ("B4\ufe0f\u20e3", "B4"),
        ("b−4", "B4"),
        ("`B4`", "B4"),
        ("А1", "A1"),
        ("с5", "C5"),
        ("Β4", "B4"),
        ("Д4", "E4"),
        ("б10", "B10"),
        ("г1", "D1"),
    ],
)
def test_a_square_is_read_from_any_keyboard(text, square):
    assert str(parse_square(text, 10)) == square


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("В4", "Latin letters"),
        ("е4", "Latin letters"),
        ("A²", "plain digits"),
        ("A1⁰", "plain digits"),
        ("A½", "plain digits"),
    ],
)
def test_a_square_that_could_be_misread_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        parse_square(text, 10)


def test_lists_of_squares_are_read_back_in_order():
    rng = Random(1)
    for _ in range(300):
        squares = rng.choices(CLASSIC.squares, k=rng.randint(1, 7))
        shape = rng.choice(["{0}{1}", "{0} {1}", "{0}-{1}", "{1}{0}"])
        between = rng.choice([" ", ", ", ",", "; ", "/", "\n", " and ", "，", " + "])
        text = between.join(shape.format(str(one)[0], one.row + 1) for one in squares)
        assert parse_squares(rng.choice([text, text.lower(), f"{text}."]), 10) == squares, text


def test_squares_may_run_together():
    assert list(map(str, parse_squares("a1b10c3", 10))) == ["A1", "B10", "C3"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Square 1 is unreadable"),
        ("A1 B C3", "Square 2 is unreadable"),
        ("A1 B2 @everyone", "Square 3 is unreadable"),
        ("A1 B²", "Square 2 is unreadable"),
        ("A1 K2", "no column K"),
        ("A1 В2", "Latin letters"),
        ("A1 " * MAX_SQUARES_TEXT, "over 100 characters"),
    ],
)
def test_a_wrong_list_of_squares_is_explained(text, words):
    with pytest.raises(Refusal, match=words):
        parse_squares(text, 10)
