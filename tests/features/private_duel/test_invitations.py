"""Invite a friend: a link that seats one guest, who can do nothing else."""

import asyncio

import pytest
from aiohttp import ContentTypeError

from bot.web.commands import COMMANDS
from bot.web.scenes import _OPENERS
from seabattle.members import passes
from seabattle.model import StorageUnavailable
from tests.support.bot.events import wait
from tests.support.bot.private_duels import guest, hunt, invite, pings, play_someone
from tests.support.bot.world import DAY, HOUR, ships
from tests.support.pages import rows_of


@pytest.fixture(autouse=True)
async def page(request, world):
    if "without_a_page" not in request.node.name:
        await world.serve_page()


async def sink(world, tab):
    for square in ships(await world.match(tab.scene["id"]), 0):
        await tab.fire(square)


async def problem(world, code, name=None):
    return (await world.tab().answer_invitation(code, name)).get("problem", "")


@pytest.mark.postgres_too
async def test_a_guest_plays_at_once_and_a_rematch_needs_no_new_link(world):
    ann = world.ann
    _, code = await invite(ann, "classic")
    words = (await (tab := world.tab()).answer_invitation(code))["welcome"]
    assert (words["heading"], words["label"], words["button"]) == (
        *("ann invites you to Sea Battle", "Your name", "Join"),
    )
    await guest(world, code, tab=tab)
    assert (await tab.place())["step"] == "fire"
    assert tab.scene["details"] == "Classic · daily pace · unrated · private"
    await sink(world, tab)
    assert "Come back later" in tab.scene["prompt"]
    await wait(world, 5)
    panel = await hunt(ann, await ann.click(world.public()[-1], "Play"), misses=5)
    assert "Zed wins" in panel.text
    assert (await tab.now())["is_won"]
    assert (await tab.press("Review"))["type"] == "review"
    await ann.click(panel, "Rematch")

    await tab.socket.close()
    await world.restart()
    await guest(world, code, None, tab)
    assert (await tab.press("Rematch"))["step"] == "place"
    assert (await tab.answer_invitation(code))["subject"] == tab.scene["subject"]
    assert "Zed" not in str([one.text for one in world.public()])


async def test_a_link_says_whether_it_is_used_expired_withdrawn_or_mistyped(world):
    (_, used), (message, withdrawn), (_, old) = [await invite(world.ann) for _ in range(3)]
    await guest(world, used)
    await world.ann.click(message, "Withdraw")
    assert "has been used" in await problem(world, used, "Second")
    assert "was withdrawn" in await problem(world, withdrawn)
    for mistyped in (old[:-1], old[:-1] + "0", "2" + old[1:], "", "ж", old + "-"):
        assert "mistyped" in await problem(world, mistyped)
    await world.pass_time(7 * DAY - 3)
    assert await problem(world, old) == ""
    for seconds in (6, 8 * DAY):
        await world.pass_time(seconds)
        assert "has expired" in await problem(world, old, "Late")


@pytest.mark.postgres_too
async def test_of_several_who_join_at_once_one_is_seated(world):
    _, code = await invite(world.ann)
    answers = await asyncio.gather(*(problem(world, code, f"g{n}") for n in range(5)))
    assert sorted(map(bool, answers)) == [False] + [True] * 4
    assert len((await world.dump())["guests"]) == 1


async def test_five_may_be_open_and_a_link_can_be_shown_again(world):
    (message, code), *_ = [await invite(world.ann) for _ in range(5)]
    refusal = await world.ann.click(await play_someone(world.ann), "Invite a friend")
    assert "5 invitations open" in refusal.text
    panel = await world.ann.click(message, "My fleet")
    assert code in (await world.ann.click(panel, "Show the link")).text
    assert "someone else's" in (await world.press(world.bob, panel, "sb:invitation:1:0:")).text
    await guest(world, code)
    assert "**ann** vs **Zed**" in panel.text
    await invite(world.ann)


@pytest.mark.parametrize("typed", ["", "   ", "x" * 21])
async def test_a_bad_name_is_refused_and_spends_nothing(world, typed):
    _, code = await invite(world.ann)
    assert "up to 20 characters" in await problem(world, code, typed)
    assert await problem(world, code, "x" * 20) == ""


async def test_a_guests_name_is_text_and_stays_private(world):
    _, code = await invite(world.ann, "classic")
    await (tab := await guest(world, code, "@everyone **x**\n<b>")).place()
    await sink(world, tab)
    await wait(world, 5)
    panel = await world.ann.click(world.public()[-1], "Play")
    assert "\\*\\*x\\*\\*" in panel.text
    await hunt(world.ann, panel, misses=5)
    for command in ("leaderboard", "stats", "seabattle-admin export", "seabattle-admin end"):
        await world.admin.slash(command)
    others = [*world.public(), *world.private(world.admin)]
    assert "everyone" not in str([(one.text, one.files) for one in others]).replace("everyone,", "")
    assert pings(world) == [[world.ann.id]]


async def test_a_guest_can_open_and_do_nothing_but_their_own_game(world):
    board, *_ = await world.duel(rules="grid")
    raid = await world.bob.slash("raid")
    tab = await guest(world, (await invite(world.ann))[1])
    assert [verb for verb, command in COMMANDS.items() if command.allows_guests]
    for command in (
        {"do": "open", "subject": f"g{board.game_id}"},
        {"do": "open", "subject": f"e{raid.game_id}"},
        *(
            {"do": "open", "subject": one}
            for one in _OPENERS
            if one[1:] and one not in ("games", "help")
        ),
        {"do": "fire", "game": board.game_id, "seen": 0, "squares": [1]},
        {"do": "accept", "game": board.game_id},
        *(
            {"do": verb}
            for verb in ("play-computer", "today", "find-opponent", "invite", "new-code")
        ),
    ):
        assert (await tab.do(**command))["type"] == "refusal", command
    await tab.do("open", subject="")
    assert tab.labels == ["ann vs Zed", "Help", "Delete my data"]


async def test_one_browser_keeps_a_members_session_and_two_seats(world):
    member = await world.ann.open_board(await world.ann.start(rules="grid"))
    own_ticket = (await member.connect())["ticket"]
    for host in (world.ann, world.bob):
        await guest(world, (await invite(host))[1], tab=member)
    assert len(rows_of(await member.do("open", subject=""))) == 2
    await member.connect(ticket=own_ticket)
    assert (await member.do("open", subject=""))["details"] == "ann"


@pytest.mark.postgres_too
@pytest.mark.parametrize("how", ["by choice", "by itself"])
async def test_a_guests_data_goes(world, how):
    _, code = await invite(world.ann)
    tab = await guest(world, code)
    await tab.fire("A1")
    await tab.do("hear-remarks", on=False)
    guest_id = (await world.match(1)).players[1]
    if how == "by choice":
        await tab.do("erase-yes")
    else:
        await tab.socket.close()
        await world.pass_time(30 * DAY - 2 * HOUR)
        assert "Zed" in str(await world.dump())
        await world.pass_time(3 * HOUR)
    stored = str(await world.dump())
    assert ("Zed" in stored, str(guest_id) in stored) == (False, False)
    assert not (await tab.connect())["is_signed_in"]
    assert "A former player" in (await world.ann.slash("games")).text
    assert "has been used" in (await tab.answer_invitation(code))["problem"]


async def test_the_members_deletion_closes_their_invitations_and_takes_their_name(world):
    (_, waiting), (_, taken) = await invite(world.ann), await invite(world.ann)
    tab = await guest(world, taken)
    await world.ann.erase()
    assert "was withdrawn" in await problem(world, waiting)
    assert (await tab.now())["title"] == "A former player vs Zed"
    assert tab.labels == ["Menu"]


async def test_a_member_invites_from_the_page_and_rearranges_until_the_guest_joins(world):
    tab = await world.ann.open_board(await world.ann.start(rules="grid"))
    await tab.do("open", subject="")
    note = await tab.press("Invite a friend", await tab.press("Play someone"))
    assert (await tab.press("My fleet", note))["step"] == "place"
    fleet = (await tab.place("shuffle"))["waters"][0]["ships"]
    await (await guest(world, note["link"].rpartition("/")[2])).place()
    assert ((await tab.now())["step"], tab.scene["waters"][0]["ships"]) == ("fire", fleet)


async def test_without_a_page_it_is_not_offered(world):
    assert "Invite a friend" not in (await play_someone(world.ann)).buttons
    forged = await world.press(world.ann, await world.ann.slash("help"), "sb:invite:0:0:")
    assert "switched off" in forged.text


async def test_a_guest_whose_answer_is_lost_still_has_the_seat(world, monkeypatch):
    _, code = await invite(world.ann)
    await (tab := world.tab()).answer_invitation(code)

    async def fail(*_arguments):
        raise StorageUnavailable

    with monkeypatch.context() as patch:
        patch.setattr(passes, "new_session", fail)
        with pytest.raises(ContentTypeError):
            await tab.answer_invitation(code, "Zed")
    assert "has been used" in await problem(world, code)
    assert (await guest(world, code, tab=tab)).scene["title"] == "ann vs Zed"
