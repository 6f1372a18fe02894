from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.engine import (
    BATTLE_RULE_SETS,
    CLASSIC,
    AlreadyFired,
    Game,
    GameOver,
    Outcome,
    OutOfTurn,
    RuleSet,
    parse_fleet,
    parse_square,
    random_fleet,
    rules_for,
)

any_rules = st.builds(rules_for, st.sampled_from(BATTLE_RULE_SETS), st.booleans(), st.booleans())


def hunt(shots, rules=CLASSIC):
    fleet = parse_fleet("A1-A5 C1-F1 C3-C5 E5-G5 J9-J10", rules)
    return Game.start(rules, ((), fleet)).play(parse_square(text, 10) for text in shots.split())


def names(squares):
    return " ".join(map(str, squares))


@given(any_rules, st.integers(), st.integers(0, 1))
def test_random_games_keep_the_rules(rules, seed, first):
    rng = Random(seed)
    start = game = Game.start(rules, (random_fleet(rules, rng), random_fleet(rules, rng)), first)
    while game.winner is None:
        side, chart = game.turn, game.target_of(game.turn)
        ship_squares = {square for ship in game.fleets[1 - side] for square in ship.squares}
        assert not chart.crossed_off & ship_squares
        assert not chart.open_hits or ship_squares & set(chart.leads)
        at = rng.choice(chart.untried)
        game = game.fire(side, at)
        hit = game.moves[-1].shot.outcome is not Outcome.MISS
        assert hit == (at in ship_squares)
        assert (game.winner == side) == (ship_squares <= chart.tried | {at})
        if game.winner is None:
            assert (game.turn == side) == (hit and rules.extra_shot)
    assert start.play(move.shot.square for move in game.moves) == game
    with pytest.raises(GameOver):
        game.fire(game.turn, rules.squares[0])


@given(any_rules, st.integers())
def test_a_view_holds_only_the_viewers_fleet(rules, seed):
    rng = Random(seed)
    mine, theirs, other = (random_fleet(rules, rng) for _ in range(3))
    used = {square for ship in theirs + other for square in ship.squares}
    miss = next(square for square in rules.squares if square not in used)
    one, two = (Game.start(rules, (mine, fleet)).fire(0, miss) for fleet in (theirs, other))
    assert one.spectator_view() == two.spectator_view()
    assert one.player_view(0) == two.player_view(0)
    assert [chart.fleet for chart in one.player_view(1).charts] == [(), theirs]
    assert [chart.fleet for chart in one.final_view().charts] == [mine, theirs]


def test_a_hit_names_no_ship_and_a_sinking_does():
    hit, sinking = hunt("J9 J10").target_of(0).shots
    assert (hit.outcome, hit.sunk) == (Outcome.HIT, None)
    assert (sinking.sunk.kind.name, str(sinking.sunk)) == ("Destroyer", "J9-J10")


def test_spent_squares_and_shots_out_of_turn_are_refused():
    game = hunt("B2")
    with pytest.raises(AlreadyFired):
        game.fire(0, parse_square("B2", 10))
    with pytest.raises(OutOfTurn):
        game.fire(1, parse_square("B3", 10))


def test_crossed_off_water_is_legal_but_not_open():
    chart = hunt("J9 J10").target_of(0)
    assert names(sorted(chart.crossed_off)) == "I8 I9 I10 J8"
    assert not chart.crossed_off & set(chart.open_water)
    assert hunt("J9 J10 I9").moves[-1].shot.outcome is Outcome.MISS


def test_leads_follow_a_wounded_ship():
    assert names(hunt("F5").target_of(0).leads) == "F4 E5 G5 F6"
    assert names(hunt("F5 E5").target_of(0).leads) == "D5 G5"
    touching = hunt("F5 E5", rules_for(RuleSet.CLASSIC, touching=True)).target_of(0)
    assert names(touching.leads[:2]) == "D5 G5"
    assert len(touching.leads) == 6


def test_printing_a_game_shows_no_fleet():
    game = hunt("B2")
    assert "start=" not in repr(game) + repr(game.final_view())
