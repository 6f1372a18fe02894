"""Firing ahead gives the same game as taking turns, whatever the order of the players' taps."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.engine import (
    BATTLE_RULE_SETS,
    GRID,
    Game,
    Refusal,
    ahead,
    random_fleet,
    rules_for,
)

RULES = st.builds(rules_for, st.sampled_from(BATTLE_RULE_SETS), st.booleans(), st.booleans())


def new_game(rules, rng):
    fleets = random_fleet(rules, rng), random_fleet(rules, rng)
    return Game.start(rules, fleets, rng.randrange(2))


@settings(max_examples=25)
@given(RULES, st.integers(0, 10**6), st.sampled_from([0.03, 0.5, 0.97]))
def test_it_is_the_game_that_taking_turns_would_give(rules, seed, eagerness):
    start = new_game(rules, rng := Random(seed))
    plans = [rng.sample(rules.squares, len(rules.squares)) for _ in (0, 1)]
    by_turns = start
    while by_turns.winner is None:
        side = by_turns.turn
        by_turns = by_turns.fire(side, plans[side][len(by_turns.target_of(side).shots)])

    game, waiting, fired = start, (), [0, 0]
    while game.winner is None:
        side = int(rng.random() < eagerness)
        if not ahead.target(game, waiting, side).afloat:
            side = 1 - side
        others_before = ahead.player_view(game, waiting, 1 - side)
        is_early = side != game.turn
        game, waiting = ahead.fire(game, waiting, side, plans[side][fired[side]])
        fired[side] += 1
        assert game.moves == by_turns.moves[: len(game.moves)]
        if game.winner is None:
            own = ahead.player_view(game, waiting, side).target_of(side)
            assert [shot.square for shot in own.shots] == plans[side][: fired[side]]
        if is_early:
            assert ahead.player_view(game, waiting, 1 - side) == others_before
    assert game == by_turns


def test_a_shot_ahead_is_refused_if_it_is_a_repeat_or_the_fleet_is_sunk():
    game, waiting = new_game(GRID, Random(1)), ()
    side = 1 - game.turn
    *most, last = (square for ship in game.fleets[game.turn] for square in ship.squares)
    for square in most:
        game, waiting = ahead.fire(game, waiting, side, square)
    with pytest.raises(Refusal, match="already"):
        ahead.fire(game, waiting, side, most[0])
    game, waiting = ahead.fire(game, waiting, side, last)
    spare = ahead.target(game, waiting, side).untried[0]
    with pytest.raises(Refusal, match="sunk the whole fleet"):
        ahead.fire(game, waiting, side, spare)
    assert (game.moves, game.winner) == ((), None)
