from collections import Counter
from random import Random

from seabattle.features.events.tournament.brackets import NOBODY, Bracket
from seabattle.features.events.tournament.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS

SIZES = range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1)


def played_out(size, rng, decide):
    """Games end in any order. Returns the last bracket, and the pairings that were played."""
    winners, played, still_in = {}, [], set(range(1, size + 1))
    while (bracket := Bracket(size, winners)).champion is None:
        waiting = [seed for one in bracket.pairings if one.winner is None for seed in one.players]
        assert sorted(waiting) == sorted(still_in)
        played.append(pairing := rng.choice(bracket.playable))
        winners[pairing.spot] = winner = decide(pairing.players)
        still_in -= set(pairing.players) - {winner}
    assert still_in == {bracket.champion} - {NOBODY}
    assert not bracket.playable
    return bracket, played


def test_byes_go_to_the_top_seeds_and_the_best_meet_as_late_as_they_can():
    for size in SIZES:
        bracket, played = played_out(size, Random(size), min)
        first = bracket.rounds[0]
        byes = sorted(one.players[0] for one in first if len(one.players) == 1)
        assert byes == list(range(1, 2 * len(first) - size + 1))
        assert len(byes) < len(first)
        assert bracket.champion == 1
        assert len(played) == size - 1
        assert all(sum(one.players) == one.spot.round_of + 1 for one in played)


def test_any_results_in_any_order_end_it_with_no_game_played_twice():
    champions = Counter()
    for size in SIZES:
        rng = Random(size)
        bracket, played = played_out(size, rng, lambda two, rng=rng: rng.choice([*two, NOBODY]))
        assert len({one.spot for one in played}) == len(played) < size
        champions[bracket.champion == NOBODY] += 1
    assert champions[True]
    assert champions[False]
