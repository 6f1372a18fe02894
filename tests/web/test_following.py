"""How Discord's messages and open pages follow each other."""

import asyncio

from tests.support.bot.world import running_world, ships, water
from tests.support.pages import parts


def edits_of(world, message):
    path = f"/messages/{message.id}"
    sent = world.env.http_requests
    return sum(
        one.method == "PATCH" and (path in one.path or "@original" in one.path) for one in sent
    )


async def miss(world, tab):
    match = await world.match((await tab.now())["id"])
    tried = match.game.target_of(side := tab.scene["own"]).tried
    square = next(one for one in water(match, 1 - side) if one not in tried)
    await tab.fire(square)
    await world.env.settle()
    return f"{square}: miss"


async def test_nothing_offers_the_page_unless_it_is_served(installation, errors, tmp_path):
    async with running_world(type(installation)(tmp_path / "plain")) as world:
        panel = await world.ann.slash("new")
        assert "Open board" not in panel.buttons
        board = await world.ann.click(panel, "Start battle")
        assert "Open board" not in board.buttons
        refusal = await world.press(world.ann, board, f"sb:open-board:{board.game_id}:0:")
        assert "switched off" in refusal.text


async def test_a_board_follows_its_only_player_every_ten_seconds_and_at_the_end(world):
    tab = await world.ann.open_board(board := await world.ann.start(level="easy"))
    first = await miss(world, tab)
    assert first in board.text
    before = edits_of(world, board)
    for _ in range(4):
        await world.pass_time(2)
        latest = await miss(world, tab)
    assert first in board.text
    assert edits_of(world, board) == before
    await world.pass_time(2.5)
    assert latest in board.text
    assert edits_of(world, board) == before + 1
    for square in ships(await world.match(board), 1):
        await tab.fire(square)
    await world.env.settle()
    assert "wins" in board.text
    assert edits_of(world, board) == before + 2


async def test_with_many_pages_the_boards_take_turns(world, monkeypatch):
    monkeypatch.setattr("bot.delivery.background.MOST_PACED_A_TICK", 1)
    await world.pass_time(2)
    members = (world.ann, world.bob, world.cat)
    boards = [await member.start(level="easy") for member in members]
    tabs = [await member.open_board(board) for member, board in zip(members, boards, strict=True)]
    shots = [await miss(world, tab) for tab in tabs]
    for due in (1, 2, 3):
        shown = [shot in board.text for shot, board in zip(shots, boards, strict=True)]
        assert shown == [True] * due + [False] * (3 - due)
        await world.pass_time(2)


async def test_a_private_board_follows_once_its_player_pauses(world):
    ann = world.ann
    tab = await ann.open_board(board := await ann.slash("daily"))
    before = edits_of(world, board)
    for _ in range(3):
        latest = await miss(world, tab)
        await world.pass_time(6)
    assert edits_of(world, board) == before
    await world.pass_time(5)
    assert latest in board.text
    await ann.fire(board, "J10")
    assert len((await tab.now())["gunners"]) == 4


async def test_a_board_follows_at_once_while_either_player_is_on_buttons(world):
    board, first, second = await world.duel()
    one, other = await first.open_board(board), await second.open_board(board)
    for square in ("J1", "J2", "J3"):
        assert await miss(world, one) in board.text
        await second.fire(board, square)
        assert (await one.now())["step"] == "fire"
    shown = [await miss(world, tab) for tab in (one, other, one)]
    assert shown[1] in board.text
    assert board.text.count(": miss") == 2
    assert f"{first.actor.user.name} to fire" in board.text  # It is a shot behind.
    await second.click(board, "A")  # A tap on it only brings it up to date.
    await second.fire(board, "J9")
    assert await miss(world, one) in board.text


async def test_a_daily_pace_ping_is_not_held_back_with_the_board(world):
    board, first, second = await world.duel(rules="grid", pace="daily", salvo=True)
    tabs = await first.open_board(board), await second.open_board(board)
    for tab, next_up in zip(tabs, (second, first), strict=True):
        await tab.now()
        await tab.fire(*tab.untried[: tab.scene["due"]])
        await world.env.settle()
        assert world.public()[-1].pings == [next_up.id]


async def test_a_slow_edit_of_the_board_holds_up_no_shot(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    channels, stuck = world.bot.app.channels, asyncio.Event()
    edit = channels.edit

    async def slowly(*arguments):
        await stuck.wait()
        await edit(*arguments)

    channels.edit = slowly
    for square in ("A1", "A3", "A5"):
        await tab.fire(square)
    assert len(tab.scene["gunners"]) == 6
    assert "fired at" not in board.text
    stuck.set()
    await world.env.settle()
    await world.pass_time(11)
    assert "A5" in board.text


async def test_a_board_that_was_behind_catches_up_after_a_restart(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    await miss(world, tab)
    latest = await miss(world, tab)
    await world.restart(6)
    await world.pass_time(2)
    assert latest in board.text
    await tab.connect()
    assert len((await tab.do("open", subject=tab.scene["subject"]))["gunners"]) == 4


async def test_the_menu_follows_the_games_on_it(world):
    board, first, second = await world.duel()
    tab = await second.open_board(board)
    assert not (await tab.do("open", subject=""))["is_due"]
    await first.fire(board, "A1")
    assert parts(await tab.now(), "hero")[0]["reason"] == "Your turn"


async def test_every_keypad_has_room_for_open_board(world):
    for options in ({}, {"salvo": True}):
        ann = world.ann.at(world.guild.create_text_channel("another"))
        board = await ann.start(**options)
        await world.rig(board, 1, "C3-C7 E1-H1 E3-E5 G3-I3 J9-J10")
        await ann.type(board, "C5 E4 H3" if options else "C5")
        assert {"Open board", "Hint", "Resign"} <= set(board.buttons)
        assert len(board.components) <= 5
        assert all(len(row["components"]) <= 5 for row in board.components)
