import pickle
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from renderers import Side, battle_picture, describe_chart, heat_picture, result_picture
from renderers.boards.battle import draw_battle
from renderers.boards.duel import HEADLINE, duel_picture
from renderers.drawing.layout import BAND_HEIGHT, COLUMN_LEFT, grid_for
from renderers.drawing.palette import BLUE, GOLD, ORANGE, RED, SEA
from renderers.drawing.ships import ship_sprite
from renderers.words import describe_counts
from seabattle.engine import (
    BATTLE_RULE_SETS,
    CLASSIC,
    GRID,
    SONAR,
    Game,
    Level,
    RuleSet,
    Square,
    rules_for,
)
from tests.support.pictures import (
    FLEET,
    LONG_SIDES,
    OTHER_FLEET,
    SIDES,
    changed_squares,
    duel,
    hunt,
    longest_game,
    opened,
    pixels,
    random_game,
    square_pixels,
    squares,
    where,
)

ALL_RULES = [rules_for(kind, touching) for kind in BATTLE_RULE_SETS for touching in (False, True)]


def public(game, focus=1):
    return battle_picture(game.spectator_view(), SIDES, focus)


def test_a_turn_is_a_sound_landscape_png_in_one_palette():
    first, later = (Image.open(BytesIO(public(duel(shots)).data)) for shots in ("", "A1 B2"))
    assert (first.format, first.mode) == ("PNG", "P")
    assert 1.3 < first.width / first.height < 1.5
    assert first.getpalette() == later.getpalette()
    Image.open(BytesIO(public(duel()).data)).verify()


@pytest.mark.parametrize("rules", [CLASSIC, GRID])
def test_squares_are_at_least_22_pixels_on_a_phone(rules):
    image = pixels(public(random_game(rules, 0)[0]))
    sea = where(image, SEA)[:, :COLUMN_LEFT]
    top_line = sea[sea.any(axis=1).argmax()]
    starts = np.flatnonzero(top_line[1:] & ~top_line[:-1])
    assert len(starts) == rules.size
    assert np.diff(starts).min() * 360 / image.shape[1] >= 22


def test_in_greyscale_on_a_phone_hits_and_wrecks_stand_out_and_misses_recede():
    picture = public(hunt("E6 A1 J9 J10 H1"))
    miss, hit, wreck, crossed_off, untried = (
        np.asarray(Image.fromarray(square_pixels(picture, name, "L").astype(np.uint8)).reduce(2))
        for name in ("E6", "A1", "J9", "I9", "F8")
    )
    assert hit.mean() > untried.mean() + 40 > max(miss.mean(), crossed_off.mean()) + 70
    assert min(hit.std(), wreck.std()) > 2 * max(miss.std(), crossed_off.std())
    assert min(hit.max(), wreck.max()) > miss.max() + 60
    assert (np.abs(miss.astype(int) - crossed_off) > 15).sum() > 30


def test_sonars_counts_are_drawn_and_read_out_and_go_dim_as_lines_are_finished():
    def lit_lines(shots):
        view = Game.start(SONAR, ((), FLEET)).play(squares(shots)).player_view(0)
        chart, found = view.charts[1], []
        grid, chances = grid_for(chart), dict.fromkeys(chart.untried, 0.5)
        for picture in (battle_picture(view, SIDES, 1), heat_picture(chart, chances, Square(0, 0))):
            gold = where(pixels(picture), GOLD)
            corners = [grid.corner(Square(*at)) for n in range(10) for at in ((10, n), (n, 10))]
            lit = "".join(".#"[int(gold[y + 20, x + 7])] for x, y in corners)
            found.append((lit[::2], lit[1::2]))
            assert describe_counts(chart) in picture.alt
        assert found[0] == found[1]
        return *found[0], describe_chart(chart, "")

    assert lit_lines("")[:2] == ("#####...##", "#.#####..#")
    rows, columns, words = lit_lines("J9 C1 H8")
    assert (rows, columns) == ("#####....#", "#.#####..#")
    assert "rows: 1: 4 of 5; 2: 1 of 1; 3: 5 of 5; 4: 2 of 2; 5: 2 of 2; 10: 1 of 1." in words
    assert "J: 1 of 2." in words


def test_each_level_has_its_own_face_in_the_band():
    view = duel().spectator_view()
    sides = [(SIDES[0], SIDES[1]._replace(face=level)) for level in (None, *Level)]
    assert len({battle_picture(view, both, 1).data for both in sides}) == 7


def test_a_sinking_shows_the_wreck_and_crosses_off_the_water_round_it():
    assert changed_squares(public(hunt("B9")), public(hunt("J9 B9"))) == {"J9"}
    wreck_and_water = {"J9", "J10", "J8", "I8", "I9", "I10"}
    assert changed_squares(public(hunt("B9")), public(hunt("J9 J10 B9"))) == wreck_and_water


@pytest.mark.parametrize(("shots", "colour"), [("B9", ORANGE), ("J9", RED), ("J9 J10", GOLD)])
def test_a_hit_and_a_sinking_each_colour_the_strip_across_the_top(shots, colour):
    assert where(pixels(public(hunt(shots))), colour)[:BAND_HEIGHT, 400:].mean() > 0.5


def test_a_duels_grids_keep_their_places_and_each_marks_its_latest_shot():
    turns = [duel(shots).spectator_view() for shots in ("", "B9", "B9 H9")]
    start, one, two = (pixels(duel_picture(view, SIDES)) for view in turns)
    changes = [np.hsplit((a != b).any(axis=2)[HEADLINE:], 2) for a, b in ((start, one), (one, two))]
    assert [[half.any() for half in halves] for halves in changes] == [[False, True], [True, False]]
    assert [tuple(image[1, 1]) for image in (start, one, two)] == [BLUE, ORANGE, BLUE]


def test_ships_are_drawn_only_for_those_who_may_see_them():
    game = duel()
    own = battle_picture(game.player_view(0), SIDES, 0)
    assert changed_squares(public(game, 0), own) == {str(at) for s in FLEET for at in s.squares}
    assert not changed_squares(public(game), battle_picture(game.player_view(0), SIDES, 1))


def test_hidden_fleets_that_gave_the_same_answers_give_the_same_picture():
    shots = "A1 A2 J9 J9 J10 J10 E6 F6"
    assert public(duel(shots)) == public(duel(shots, (OTHER_FLEET, OTHER_FLEET)))


def test_the_whole_latest_volley_is_bracketed():
    rules = rules_for(RuleSet.CLASSIC, extra_shot=True)
    picture = public(duel("H6 H6 A1 A2 E6", rules=rules))
    corners = {name: square_pixels(picture, name)[1, 1] for name in ("H6", "A1", "A2", "E6")}
    assert {name for name, colour in corners.items() if tuple(colour) == GOLD} == {"A1", "A2", "E6"}


def test_the_small_grid_shows_the_other_sides_latest_hit():
    before, after = (pixels(public(duel(shots)))[:, COLUMN_LEFT:] for shots in ("E6", "E6 A1"))
    assert where(after, ORANGE).sum() > where(before, ORANGE).sum() + 20


def test_the_roster_changes_with_a_sinking_and_not_with_a_hit():
    fresh, hit, sunk = (
        pixels(public(duel(shots)))[BAND_HEIGHT:200, COLUMN_LEFT:]
        for shots in ("", "J9", "J9 E6 J10")
    )
    assert (fresh == hit).all()
    assert (fresh != sunk).any()


@pytest.mark.parametrize(("focus", "accent"), [(0, BLUE), (1, ORANGE)])
def test_the_band_has_the_colour_of_the_side_in_focus(focus, accent):
    assert opened(public(duel(), focus)).getpixel((2, 2)) == accent


def test_a_hunt_shows_the_one_chart_whatever_the_focus():
    picture = public(hunt("A1 B7"), 0)
    assert picture == public(hunt("A1 B7"), 1)
    assert "Your fleet" not in picture.alt
    assert "2 shots fired" in picture.alt


def test_names_reach_the_alt_text_and_never_the_picture():
    named = battle_picture(duel().spectator_view(), (SIDES[0], Side("ENEMY FLEET", "Åsa's")), 1)
    assert named.data == public(duel()).data
    assert named.alt.startswith("Åsa's:")


def test_each_class_of_ship_looks_different_afloat_and_wrecked():
    kinds = {*CLASSIC.ships, *GRID.ships}
    looks = {ship_sprite(kind, 45, True, sunk).tobytes() for kind in kinds for sunk in (0, 1)}
    assert len(looks) == 12


@pytest.mark.parametrize("rules", ALL_RULES)
def test_pictures_stay_within_their_limits_all_through_a_game(rules):
    games = random_game(rules, 1)
    for game in games[::-6]:
        view = game.final_view()
        for picture in (battle_picture(view, LONG_SIDES, 0), result_picture(view, LONG_SIDES, 1)):
            assert len(picture.data) <= 36_000
            assert len(picture.alt) <= 1024


def test_the_fullest_grids_stay_within_36_kb():
    view = longest_game().final_view()
    assert len(battle_picture(view, SIDES, 0).data) <= 36_000
    assert len(result_picture(view, SIDES, 0).data) <= 36_000


@pytest.mark.parametrize("winner", [0, 1, None])
def test_the_result_has_a_gold_banner_only_for_a_win(winner):
    picture = result_picture(duel("A1 A1").final_view(), SIDES, winner)
    assert where(pixels(picture), GOLD)[:HEADLINE].any() == (winner is not None)
    assert picture.alt.startswith("Nobody won" if winner is None else f"{SIDES[winner].name} won")


def test_the_result_shows_both_fleets_at_one_size():
    grids = slice(HEADLINE + 50, None)
    image = pixels(result_picture(duel("A1 A1").final_view(), SIDES, None))[grids]
    assert (image[:, :358] == image[:, -358:]).all()
    other = result_picture(duel("A1 A1", (FLEET, OTHER_FLEET)).final_view(), SIDES, None)
    assert (pixels(other)[grids, -358:] != image[:, -358:]).any()


def test_the_result_of_a_hunt_reveals_the_ships_not_found():
    picture = result_picture(hunt("A1").final_view(), SIDES, None)
    assert {"J9", "J10"} <= changed_squares(public(hunt("A1")), picture)


def test_threads_in_a_fresh_process_draw_the_same_bytes():
    script = """
import pickle, sys
from concurrent.futures import ThreadPoolExecutor
from renderers import battle_picture, warm_up
views, sides = pickle.load(sys.stdin.buffer)
with ThreadPoolExecutor(8) as pool:
    warming = pool.submit(warm_up)
    pickle.dump(list(pool.map(lambda v: battle_picture(v, sides, 0), views)), sys.stdout.buffer)
    warming.result()
"""
    views = [game.player_view(0) for game in random_game(CLASSIC, 2)[::8]]
    drawn = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps((views, SIDES))
    )
    assert pickle.loads(drawn) == [battle_picture(view, SIDES, 0) for view in views]


def test_a_canvas_is_encoded_as_a_sound_png_of_the_same_pixels():
    game = Game.start(CLASSIC, (FLEET, OTHER_FLEET)).play(CLASSIC.squares[:40])
    canvas = draw_battle(game.player_view(0), SIDES, 1)
    Image.open(BytesIO(canvas.png())).verify()  # It checks each chunk's sum.
    decoded = Image.open(BytesIO(canvas.png())).convert("RGB")
    assert decoded.tobytes() == canvas.image().convert("RGB").tobytes()
