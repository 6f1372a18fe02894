"""Steps and checks that tests of several kinds of game share."""

from tests.support.bot.world import water


async def miss(world, board, player):
    match = await world.match(board)
    side = match.players.index(player.id)
    tried = match.game.target_of(side).tried
    return await player.fire(board, next(one for one in water(match, 1 - side) if one not in tried))


def others(world, board):
    return [message for message in world.public() if message.id != board.id]


def is_cover(screen, player):
    return f"Pass the device to Player {player}" in screen.text and not screen.files
