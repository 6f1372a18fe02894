from renderers import setup_picture
from renderers.drawing.palette import BLUE, GOLD, ORANGE, RED
from seabattle.engine import CLASSIC, RuleSet, parse_fleet, rules_for
from tests.support.pictures import FLEET, changed_squares, opened, pixels, square_pixels, where

TOUCHING = parse_fleet("A1-A5 C1-F1 C3-C5 E3-G3 H4-H5", CLASSIC)


def test_the_selected_ship_is_framed_and_named():
    plain, chosen = setup_picture(CLASSIC, FLEET, None), setup_picture(CLASSIC, FLEET, 4)
    changed = changed_squares(plain, chosen)
    assert {"J9", "J10"} <= changed <= {"J8", "J9", "J10", "I8", "I9", "I10"}
    assert where(square_pixels(chosen, "J9"), GOLD).sum() > 100
    assert "The Destroyer is selected." in chosen.alt


def test_a_clash_is_marked_on_its_squares_and_named():
    allowed = setup_picture(rules_for(RuleSet.CLASSIC, touching=True), TOUCHING, None)
    refused = setup_picture(CLASSIC, TOUCHING, None)
    assert not where(pixels(allowed), RED).any()
    assert changed_squares(allowed, refused) == {"G3", "H4"}
    assert "The Submarine touches the Destroyer at G3, H4." in refused.alt
    assert "No ships clash." in allowed.alt


def test_a_heap_of_ships_still_shows_its_clashes_within_the_limits():
    heap = parse_fleet("A10-E10 A10-D10 A10-C10 A10-C10 A10-B10", CLASSIC)
    picture = setup_picture(CLASSIC, heap, 0)
    assert where(square_pixels(picture, "B10"), RED).sum() > 300
    assert len(picture.alt) <= 1024
    assert len(picture.data) <= 36_000


def test_the_band_has_the_sides_colour():
    bands = [opened(setup_picture(CLASSIC, FLEET, 0, side)).getpixel((2, 2)) for side in (0, 1)]
    assert bands == [BLUE, ORANGE]
