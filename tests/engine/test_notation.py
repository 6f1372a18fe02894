from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.engine import (
    CLASSIC,
    GRID,
    MalformedFleet,
    OffBoard,
    Refusal,
    format_fleet,
    parse_fleet,
    parse_square,
    random_fleet,
)

FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"


@pytest.mark.parametrize("text", ["b4", " B 4 ", "b-4", "4b", "B04", "b,4", "B4.", "4 b"])
def test_a_square_is_read_as_people_type_it(text):
    assert str(parse_square(text, 10)) == "B4"


def test_each_wrong_square_gets_its_own_message():
    def complaint(text, size):
        with pytest.raises(Refusal) as refusal:
            parse_square(text, size)
        return str(refusal.value)

    assert "no column K" in complaint("K1", 10)
    assert "no row 0" in complaint("A0", 10)
    assert "plain digits" in complaint("A²", 10)
    assert "A to G" in complaint("H1", 7)
    assert "not a square" in complaint("", 10)
    assert "too long" in complaint("A" + "1" * 5000, 10)


@pytest.mark.parametrize(
    "text",
    [
        FLEET.lower(),
        "J10-J9, A5-A1; C1 - F1\nC3–C5\tE3 to G3 ",
    ],
)
def test_a_fleet_is_read_in_any_order_and_spelling(text):
    assert format_fleet(parse_fleet(text, CLASSIC)) == FLEET


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("", MalformedFleet, "no ships"),
        ("A1-A5 C1-F1", MalformedFleet, "length 5, 4. It needs lengths 5, 4, 3, 3, 2"),
        ("A1-E5", MalformedFleet, "not straight"),
        ("A1-A5 @everyone", MalformedFleet, "Ship 2 is unreadable"),
        ("A7-A11", OffBoard, "no row 11"),
        (FLEET * 10, MalformedFleet, "too long"),
    ],
)
def test_a_wrong_fleet_is_explained(text, error, words):
    with pytest.raises(error, match=words):
        parse_fleet(text, CLASSIC)


@given(st.sampled_from([CLASSIC, GRID]), st.integers())
def test_a_fleet_survives_being_written_down(rules, seed):
    fleet = random_fleet(rules, Random(seed))
    assert parse_fleet(format_fleet(fleet), rules) == fleet


@given(st.text() | st.text("abjkAJZ0129²٣ -–,.;*@", max_size=6))
def test_any_text_is_a_square_on_the_board_or_a_refusal(text):
    try:
        assert parse_square(text, 7).is_on(7)
    except Refusal as refusal:
        assert not set(str(refusal)) & set("*@<_")


@given(st.integers(0, len(FLEET)), st.integers(0, 4), st.text("AJK0159²-–, *@", max_size=4))
def test_a_mistyped_fleet_is_whole_or_a_refusal(at, cut, typo):
    try:
        fleet = parse_fleet(FLEET[:at] + typo + FLEET[at + cut :], CLASSIC)
    except Refusal as refusal:
        assert not set(str(refusal)) & set("*@<_")
    else:
        assert tuple(ship.kind for ship in fleet) == CLASSIC.ships
        assert all(square.is_on(10) for ship in fleet for square in ship.squares)
