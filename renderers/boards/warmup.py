"""Filling the sprite caches at start, so that the first player does not wait for them."""

from random import Random

from renderers.boards.battle import battle_picture, draw_battle
from renderers.boards.result import result_picture
from renderers.pictures import Side
from seabattle.engine import Game, RuleSet, random_fleet, rules_for

_SIDES = (Side("YOUR FLEET", "Your fleet"), Side("ENEMY FLEET", "The enemy fleet"))


def warm_up() -> None:
    """Draw a game of each rule set, which makes the palette, every ship and the usual tiles.

    A tile that is still missing later is put together from these in a fraction of a millisecond.
    """
    rng = Random(0)
    for rules in map(rules_for, RuleSet):
        game = Game.start(rules, (random_fleet(rules, rng), random_fleet(rules, rng)))
        while game.winner is None:
            game = game.play([rng.choice(game.target_of(game.turn).open_water)])
            draw_battle(game.final_view(), _SIDES, game.turn)
        battle_picture(game.final_view(), _SIDES, game.winner)
        result_picture(game.final_view(), _SIDES, game.winner)
