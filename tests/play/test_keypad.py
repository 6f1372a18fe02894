"""How many taps Discord's keypad takes, on real boards and on random positions."""

from itertools import product
from random import Random

from bot.features.play.keypad import Keys
from bot.screens.controls import Control
from seabattle.engine import BATTLE_RULE_SETS, Game, RuleSet, Square, random_fleet, rules_for
from tests.support.bot.world import water

MOST_TAPS_A_SHOT = 1.3


def enabled(rows):
    return {key.label for row in rows for key in row if not key.disabled}


async def sweep(player, board, squares):
    """Choose squares in turn, and count the taps, leaving out those on Fire salvo."""
    taps = 0
    for square in squares:
        taps += 1 + (str(square) not in board.enabled)
        await player.fire(board, square)
        if "Fire salvo" in board.enabled:
            await player.click(board, "Fire salvo")
    return taps


async def test_a_column_is_swept_with_a_tap_a_square_and_one_for_its_letter(world):
    """With the touch board on, the controls take two rows, which leaves the keypad least room."""
    await world.serve_page()
    for number, (rule_set, salvo) in enumerate(product(BATTLE_RULE_SETS, (False, True))):
        player = world.join(f"player{number}")
        board = await player.start(rules=rule_set.value, salvo=salvo, level="easy")
        match = await world.match(board)
        size, clear = match.rules.size, water(match, 1)
        column = max(range(size), key=lambda one: sum(at.column == one for at in clear))
        squares = [at for at in clear if at.column == column]
        taps = await sweep(player, board, sorted(squares, key=lambda at: at.row))
        assert taps == len(squares) + 1 <= MOST_TAPS_A_SHOT * len(squares)


def test_whatever_is_hit_a_sweep_stays_cheap_and_no_square_takes_over_two_taps():
    rng = Random(1)
    sweeps = product(RuleSet, (5, 10), (1, -1))
    for rule_set, room, stride in (*sweeps, *product(BATTLE_RULE_SETS, (5, 10), (2,))):
        rules, taps = rules_for(rule_set, extra_shot=False), 0
        game = Game.start(rules, ((), random_fleet(rules, rng)))
        for column, row in product(range(rules.size), range(rules.size)[::stride]):
            keys = Keys(game.target_of(0), *map(Control, ("column", "fire", "back")))
            at, shown = Square(column, row), enabled(keys.working(room=room))
            if at not in keys.chart.open_water or game.winner is not None:
                continue
            # From either layout, any square's letter is there, and leads to that square.
            letters = {str(one)[0] for one in keys.chart.open_water}
            assert letters <= shown & enabled(keys.squares(column))
            assert str(at) in enabled(keys.squares(column))
            assert len(keys.working(room=room)) <= 2 + room // 5
            taps += 1 + (str(at) not in shown)
            game = game.fire(0, at)
        assert taps <= MOST_TAPS_A_SHOT * len(game.moves), (rule_set, room, stride)
