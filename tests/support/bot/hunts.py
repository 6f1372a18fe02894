"""What the tests of open hunts share."""

JOIN = "Join the hunt"
GRID_FLEET = "A1-A3 C1-C2 E1-E2 G1 G7"


async def hide(player, fleet=GRID_FLEET, **options):
    """The post of a hunt for the player's own fleet."""
    panel = await player.slash("hunt", own_fleet=True, **{"rules": "grid"} | options)
    await player.type(panel, fleet)
    return await player.click(panel, "Start battle")


async def sink(player, post, misses=0):
    """A whole go, and its result."""
    board = await player.click(post, JOIN)
    return await player.type(board, await player.world.leave_one_shot(board, misses))
