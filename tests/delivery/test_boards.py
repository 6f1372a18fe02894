from seabattle.model import StorageUnavailable
from seabattle.play import holding


async def test_a_board_whose_id_could_not_be_stored_stays_when_it_is_clicked(world, monkeypatch):
    async def fail(*_):
        raise StorageUnavailable

    await world.ann.start()
    with monkeypatch.context() as patched:
        patched.setattr(holding.HeldGame, "set_board", fail)
        board = await world.ann.slash("board")
    await world.ann.fire(board, "A1")
    await world.ann.fire(board, "A2")
    assert [message.id for message in world.public()] == [board.id]
    assert "A2" in board.text


async def test_a_board_that_was_replaced_links_to_the_live_one(world):
    old = await world.ann.start()
    await world.pass_time(3600)
    world.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    new = await world.ann.slash("board")
    await world.ann.click(old, "A")
    assert f"https://discord.com/channels/{world.guild.id}/{world.channel.id}/{new.id}" in old.text
