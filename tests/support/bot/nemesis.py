"""Short games that give Nemesis something to remember."""

from seabattle.engine import Outcome
from tests.support.bot.world import water

FLEET, OTHER = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10", "B2-F2 J1-J4 A8-C8 E6-E8 H9-H10"


async def battle(player, fleet, level="nemesis", **options):
    panel = await player.slash("new", level=level, **options)
    await player.type(panel, fleet)
    return await player.click(panel, "Start battle")


async def hide(player, fleet, **options):
    """A game that is resigned after one shot."""
    board = await battle(player, fleet, **options)
    await player.type(board, "A1")
    await player.resign(board)
    await player.world.pass_time(1)
    return board


async def shots_taken(player, board, turns):
    """Miss so many times, and return all the computer's shots."""
    match = await player.world.match(board)
    untried = [square for square in water(match, 1) if square not in match.game.target_of(0).tried]
    for square in untried[:turns]:
        await player.type(board, str(square))
    return (await player.world.match(board)).game.target_of(1).shots


async def hits(world, board):
    shots = (await world.match(board)).game.target_of(1).shots
    return sum(shot.outcome is not Outcome.MISS for shot in shots)
