from random import Random

import pytest

from seabattle.engine import (
    BATTLE_RULE_SETS,
    AlreadyFired,
    Game,
    GameOver,
    OffBoard,
    RuleSet,
    Square,
    UnknownRules,
    WrongSalvo,
    parse_fleet,
    parse_square,
    random_fleet,
    rules_for,
)

SALVO = rules_for(RuleSet.CLASSIC, salvo=True)
FLEET = parse_fleet("A1-E1 A3-D3 A5-C5 A7-C7 A9-B9", SALVO)


def squares(text):
    return [parse_square(name, 10) for name in text.split()]


def after(*salvos):
    game = Game.start(SALVO, (FLEET, FLEET))
    for salvo in salvos:
        game = game.fire_salvo(game.turn, squares(salvo))
    return game


def test_the_opening_salvo_is_short_and_then_each_ship_afloat_fires():
    assert after().shots_due == 3
    assert (after("J1 J2 J3").turn, after("J1 J2 J3").shots_due) == (1, 5)
    assert after("A9 B9 J3").shots_due == 4
    assert after("A9 B9 J3", "J1 J2 J3 J4").shots_due == 5


def test_salvo_takes_the_place_of_the_extra_shot():
    assert not rules_for(RuleSet.GRID, salvo=True).extra_shot
    with pytest.raises(UnknownRules):
        rules_for(RuleSet.GRID, extra_shot=True, salvo=True)


@pytest.mark.parametrize(
    ("salvo", "refusal"),
    [
        (squares("H1 H2 H3 H4"), WrongSalvo),
        (squares("H1 H2 H3 H4 H5 H6"), WrongSalvo),
        (squares("H1 H2 H3 H4 H1"), WrongSalvo),
        (squares("H1 H2 H3 H4 J1"), AlreadyFired),
        ([*squares("H1 H2 H3 H4"), Square(10, 0)], OffBoard),
    ],
)
def test_one_bad_square_refuses_the_whole_salvo(salvo, refusal):
    with pytest.raises(refusal):
        after("J1 J2 J3", "J1 J2 J3 J4 J5").fire_salvo(0, salvo)


def test_a_single_shot_is_no_salvo():
    with pytest.raises(WrongSalvo, match="3 shots, not 1"):
        after().fire(0, Square(0, 0))


@pytest.mark.parametrize("rule_set", BATTLE_RULE_SETS)
@pytest.mark.parametrize("seed", range(15))
def test_a_game_replays_from_its_shots_and_ends_with_the_last_sinking(rule_set, seed):
    rules, rng = rules_for(rule_set, salvo=True), Random(seed)
    game = start = Game.start(rules, (random_fleet(rules, rng), random_fleet(rules, rng)))
    sizes = [[], []]
    while game.winner is None:
        side, fired = game.turn, len(game.moves)
        game = game.fire_salvo(side, rng.sample(game.target_of(side).open_water, game.shots_due))
        sizes[side].append(len(game.moves) - fired)
    assert game.moves[-1].shot.sunk
    assert [list(game.final_view().salvos_of(side)) for side in (0, 1)] == sizes
    fired = [move.shot.square for move in game.moves]
    assert start.play(fired) == game
    with pytest.raises(WrongSalvo):
        start.play(fired[:2])
    with pytest.raises(GameOver):
        game.play(game.target_of(1 - game.winner).untried[:1])
