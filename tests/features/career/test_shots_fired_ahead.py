"""Shots fired ahead count as having played, when the opponent never answers them."""

import pytest

from tests.support.bot.world import DAY, HOUR, water

SQUARES_OF_A_FLEET = 9


@pytest.mark.parametrize("shots", [SQUARES_OF_A_FLEET - 1, SQUARES_OF_A_FLEET])
async def test_as_many_as_the_fleet_has_squares_earn_the_points_for_playing(world, shots):
    board, first, second = await world.duel(rules="grid", pace="daily")
    match = await world.match(board)
    fired = water(match, match.players.index(first.id))[:shots]
    await world.overwrite(board, ahead=" ".join(map(str, fired)))
    for seconds in (DAY - HOUR, 5 * HOUR, 3):
        await world.pass_time(seconds)
    assert "ran out of time" in board.text
    points = {row["user_id"]: row["points"] for row in (await world.dump("careers"))["careers"]}
    assert points == ({second.id: 10} if shots == SQUARES_OF_A_FLEET else {})
