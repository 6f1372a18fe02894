"""Several tabs, servers and members in one browser, and what each tab is told."""

import json

import pytest
from aiohttp.test_utils import unused_port

from seabattle.members import passes
from seabattle.model import Member, Shards
from tests.support.bot.events import Arena, Raid
from tests.support.bot.world import MINUTE, water
from tests.support.pages import rows_of, subjects


def code_of(link):
    return link.partition("#")[2].partition("/")[0]


def ticket_of(tab):
    return next(one["ticket"] for one in map(json.loads, reversed(tab.received)) if "ticket" in one)


async def waiting_on(world, tab):
    """The games that a page was last told are waiting, as (subject, state)."""
    await world.env.settle()
    await tab.now()
    await tab.now()
    lists = [one["games"] for one in map(json.loads, tab.received) if one["type"] == "waiting"]
    return [(game["subject"], game["state"]) for game in lists[-1]] if lists else []


@pytest.fixture
async def alias(world):
    """Ann in another server, where she has a nickname."""
    return world.join(world.ann, *await world.server(), nick="Secret")


@pytest.mark.postgres_too
async def test_a_link_from_another_server_changes_nothing_in_an_older_tab(world, alias):
    raid = await Raid.begun(world)
    tab = await world.ann.open_board(raid.board)
    ticket, subject = ticket_of(tab), tab.scene["subject"]
    await tab.follow(await alias.link(await alias.start()))
    (session,) = (await world.dump())["passes"]
    assert (session["name"], session["guild_id"], session["channel_id"]) == ("", 0, 0)

    await tab.connect(ticket=ticket)
    await tab.do("open", subject=subject)
    await tab.fire(water(await raid.wave(), 1)[0])
    await world.pass_time(15)
    assert "ann" in raid.board.text
    assert "Secret" not in raid.board.text
    assert (await world.match((await tab.do("today"))["id"])).place.channel_id == world.channel.id

    await tab.connect()  # A new tab goes by the latest link.
    assert (await tab.do("open", subject=""))["details"] == "Secret"


async def test_a_tab_from_another_server_acts_under_the_name_of_the_games_server(world, alias):
    raid, arena = await Raid.begun(world), await Arena.opened(world)
    challenge = await world.bob.slash("challenge", opponent=world.ann.actor)
    for post in (raid.board, arena.post):
        await world.ann.link(post)
    tab = await alias.open_board(await alias.start())
    await tab.do("open", subject=f"e{raid.id}")
    await tab.fire(water(await raid.wave(), 1)[0])
    await tab.do("arena-join", event=arena.id)
    assert (await tab.do("accept", game=challenge.game_id))["type"] == "game"
    rows = [row for table in (await world.dump()).values() for row in table]
    ours = [row for row in rows if row.get("guild_id") == world.guild.id]
    assert "Secret" not in str(ours)
    assert "Player" not in str(ours)
    assert "ann" in str(rows_of(await tab.do("open", subject=f"e{arena.id}"), "Standings"))


async def test_a_ticket_serves_only_its_own_member_and_cannot_be_altered(world, alias):
    tab = await world.ann.open_board(await world.ann.start())
    ticket = ticket_of(tab)
    assert not (await tab.connect(ticket=ticket))["is_other_member"]
    assert not (await world.tab().connect(ticket=ticket))["is_signed_in"]
    other = ticket_of(await alias.open_board(await alias.start()))
    for forged in (f"{other.partition('.')[0]}.{ticket.partition('.')[2]}", "é.é", "."):
        await tab.connect(ticket=forged)
        assert (await tab.do("open", subject=""))["details"] == "ann"
    await tab.follow(await world.bob.link(await world.bob.start()))
    assert (await tab.connect(ticket=ticket))["is_other_member"]
    assert (await tab.do("open", subject=""))["details"] == "bob"


async def test_two_bots_on_one_host_keep_separate_cookies(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    (first,) = tab.last_response.cookies
    await world.serve_page(port=unused_port())
    assert first not in (await world.ann.open_board(board)).last_response.cookies


async def test_a_wrong_code_is_told_from_a_used_or_expired_one(world):
    board = await world.ann.start()
    link, late = await world.ann.link(board), await world.ann.link(board)
    code = code_of(link)
    slips = ["hello", "", code[:-1], code + "7", code[1:], f"{world.context.touch_board.url}#g1"]
    slips += [code[:at] + "XY"[code[at] == "X"] + code[at + 1 :] for at in (0, 12, len(code) - 1)]
    for slip in slips:
        assert "code is wrong" in (await world.tab().sign_in(slip))["problem"]
    assert "subject" in await world.tab().sign_in(f" <{link}> ")
    assert "used up" in (await world.tab().sign_in(code))["problem"]
    await world.pass_time(120 * MINUTE)  # By now its row has been deleted.
    assert "10 minutes old" in (await world.tab().sign_in(late))["problem"]


async def test_the_menu_gives_a_code_for_another_browser(world, alias):
    tab, other = await alias.open_board(await alias.start()), world.tab()
    assert "subject" in await other.sign_in((await tab.do("new-code"))["lines"][1])
    await other.connect()
    assert (await other.do("open", subject=""))["details"] == "Secret"


async def test_a_page_hears_of_a_challenge_and_a_turn_whatever_it_shows(world):
    ann, bob = world.ann, world.bob
    tab = await ann.open_board(await ann.slash("daily"))
    await tab.do("open", subject="train")
    assert await waiting_on(world, tab) == []  # Nobody is waiting in a game that she plays alone.
    challenge = await bob.slash("challenge", opponent=ann.actor)
    assert await waiting_on(world, tab) == [(f"g{challenge.game_id}", "Your answer")]
    await ann.click(challenge, "Decline")
    assert await waiting_on(world, tab) == []

    board, first, second = await world.duel(ann, world.cat)
    turn = [(f"g{board.game_id}", "Your turn")]
    for player in (first, second):
        assert await waiting_on(world, tab) == (turn if player is ann else [])
        match = await world.match(board)
        await player.fire(board, water(match, 1 - match.game.turn)[0])
    if first is not ann:
        await first.fire(board, water(await world.match(board), 0)[1])
    assert await waiting_on(world, tab) == turn
    await tab.do("open", subject=f"g{board.game_id}")
    assert await waiting_on(world, tab) == []  # The game that it shows is not listed.


async def test_whoever_accepts_an_open_challenge_hears_of_their_turns(world):
    tab = await world.cat.open_board(await world.cat.slash("daily"))
    challenge = await world.ann.slash("challenge")
    await world.env.settle()
    await world.cat.click(challenge, "Accept")
    assert await waiting_on(world, tab) == [(f"g{challenge.game_id}", "Your turn")]


async def test_the_menu_lists_a_rematch_once_it_is_accepted(world):
    board, _first, _second = await world.duel()
    ann, bob = [await one.open_board(board) for one in (world.ann, world.bob)]
    await world.finish(board, world.ann, world.bob)
    await ann.do("rematch", game=board.game_id)
    assert subjects(await ann.do("open", subject="games"), "Games under way") == []
    new = await bob.do("rematch", game=board.game_id)
    await waiting_on(world, ann)
    assert subjects(ann.scene, "Games under way") == [new["subject"]]


@pytest.mark.postgres_too
async def test_a_page_hears_of_what_another_process_did(world, monkeypatch):
    context = world.context
    tab = await world.ann.open_board(await world.ann.slash("daily"))
    await tab.connect(token=next(iter(tab.http.cookie_jar)).value.partition(".")[0], instance="i-1")
    await tab.do("open", subject="train")

    async def elsewhere(work):
        with monkeypatch.context() as patch:
            patch.setattr(context.feed, "listeners", [])
            result = await work
        context.feed._announced.clear()
        await world.run_as_bot(context.feed.poll(context.database, Shards(1, {0}), context.now()))
        return result

    challenge = await elsewhere(world.bob.slash("challenge", opponent=world.ann.actor))
    assert await waiting_on(world, tab) == [(f"g{challenge.game_id}", "Your answer")]
    await elsewhere(world.bob.click(challenge, "Withdraw"))
    assert await waiting_on(world, tab) == []

    await world.pass_time(1)
    launch = passes.note_launch(context, "i-1", Member(world.ann.id, "ann"), passes.NOWHERE, "g7")
    await elsewhere(launch)
    await waiting_on(world, tab)
    assert [one["opens"] for one in map(json.loads, tab.received) if "opens" in one] == ["g7"]
