"""Messages that were following a member's games stop quietly when the member deletes their data."""

import pytest

from bot.delivery.background import PACE_SECONDS
from tests.support.bot.private_duels import find

pytestmark = pytest.mark.sqlite_only


async def test_a_duels_panel_is_forgotten_and_the_opponents_shows_the_result(world, caplog):
    gone, staying = await find(world.ann), await find(world.bob)
    await world.bob.type(staying, "A1")
    await world.ann.erase()
    await world.pass_time(3)
    assert "bob wins" in staying.text
    assert not world.bot.app.panels.is_open(gone.game_id, world.ann.id)
    assert "held up" not in caplog.text


async def test_edits_that_lag_behind_the_page_are_dropped(world, caplog):
    await world.serve_page()
    board = await world.ann.start()
    await world.ann.click(board, "My fleet")
    tab = await world.ann.open_board(board)
    for square in ("A1", "C3", "E5"):
        await tab.fire(square)
    await tab.do("erase-yes")
    await world.pass_time(PACE_SECONDS + 1)
    assert not list(world.bot.app.panels.subjects())
    assert "held up" not in caplog.text
