"""Pages that are still signed in, and links that are still about, once a server switches it off."""

import pytest

from seabattle.model import NO_GUILD, Shards
from seabattle.servers import touch_board
from tests.support.bot.private_duels import guest, invite
from tests.support.bot.seasons import ADMIN, fix_puzzles, table
from tests.support.pages import rows_of


@pytest.fixture
async def world(world):
    await world.serve_page()
    await fix_puzzles(world, 2)
    return world


async def switch(world, state):
    panel = await world.admin.slash(f"{ADMIN} settings")
    await world.admin.click(panel, f"Touch board: turn {state}")


async def test_what_a_page_starts_belongs_to_no_server(world):
    tab = await world.ann.open_home()
    await switch(world, "off")
    await tab.do("other-servers", on=True)
    for verb in ("today", "sonar", "play-computer", "find-opponent"):
        await tab.do(verb)
    assert [row["guild_id"] for row in (await world.dump("games"))["games"]] == [NO_GUILD] * 4


async def test_a_daily_begun_on_the_page_takes_no_place_and_sets_no_reminder(world):
    await world.admin.slash(f"{ADMIN} daily")
    tab = await world.ann.open_home()
    await switch(world, "off")
    game = (await tab.do("today"))["id"]
    last = await world.leave_one_shot(game)
    await tab.do("open", subject=tab.scene["subject"])
    assert (await tab.fire(last))["is_won"]
    assert await table(world.bob) == []
    assert "Remind me" not in tab.labels
    assert (await tab.press("Share"))["buttons"] == []
    assert (await tab.do("remind", game=game))["type"] == "refusal"
    assert (await tab.do("setting", name="reminders", on=True))["type"] == "refusal"


async def test_a_page_joins_nothing_there_but_can_leave(world):
    tab = await world.ann.open_home()
    challenge = await world.bob.challenge(opponent=world.ann.actor)
    hunt, knockout = await world.bob.slash("hunt"), await world.bob.slash("tournament")
    await world.ann.click(knockout, "Join")
    await switch(world, "off")
    assert "Open hunt" not in [row["label"] for row in rows_of(await tab.do("open", subject=""))]
    assert "switched off" in (await tab.do("accept", game=challenge.game_id))["text"]
    assert "switched off" in (await tab.do("join-hunt", event=hunt.game_id))["text"]
    assert (await tab.do("tournament-leave", event=knockout.game_id))["type"] != "refusal"
    assert "switched off" in (await tab.do("tournament-join", event=knockout.game_id))["text"]


async def test_a_duel_under_way_is_finished_and_has_no_rematch_from_the_page(world):
    board, first, _second = await world.duel(rules="grid")
    tab = await first.open_board(board)
    await switch(world, "off")
    await tab.fire("A1")
    assert (await tab.do("resign", game=board.game_id, seen=1))["step"] == "over"
    assert "switched off" in (await tab.press("Rematch"))["text"]


async def test_an_invitation_seats_nobody_until_it_is_on_again_and_a_guest_plays_on(world):
    (_, used), (_, unused) = await invite(world.ann), await invite(world.ann)
    tab = await guest(world, used)
    await switch(world, "off")
    for name in (None, "Late"):
        assert "is closed" in (await world.tab().answer_invitation(unused, name))["problem"]
    await guest(world, used, None, tab)
    await tab.fire("A1")
    await tab.do("resign", game=tab.scene["id"], seen=1)
    assert "switched off" in (await tab.do("rematch", game=tab.scene["id"]))["text"]
    await switch(world, "on")
    assert "subject" in await world.tab().answer_invitation(unused, "Late")


async def test_a_process_that_gets_none_of_the_servers_commands_learns_of_it(world, monkeypatch):
    tab, (_, code) = await world.ann.open_home(), await invite(world.ann)
    await switch(world, "off")
    monkeypatch.setattr(Shards, "of", lambda shards, guild_id: shards.total)
    world.context.touch_board.off_in = set()
    assert (await world.match((await tab.do("today"))["id"])).place.guild_id == NO_GUILD
    world.context.touch_board.off_in = set()
    await world.pass_time(touch_board.TRUSTED_SECONDS + 1)
    assert "is closed" in (await world.tab().answer_invitation(code))["problem"]
