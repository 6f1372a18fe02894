"""Deleting one's data removes the person, and resets no limit."""

import pytest

from seabattle.model.refusals import Outdated
from seabattle.privacy import deletion
from tests.support.bot.seasons import choose_prize, fix_puzzles, play, score, table
from tests.support.bot.tournaments import TournamentDriver
from tests.support.bot.world import DAY, HOUR, MINUTE

pytestmark = pytest.mark.postgres_too


async def traces(world):
    await world.restart()  # Which tidies.
    return (await world.dump())["traces"]


async def test_the_limit_on_challenges_holds_for_its_hour(world):
    for number in range(10):
        await world.ann.click(
            await world.ann.slash("challenge", opponent=world.bob.actor), "Withdraw"
        )
        if number % 5 == 4:
            await world.ann.erase()
    assert str(world.ann.id) not in str(await world.dump())
    assert "went unplayed" in (await world.ann.slash("challenge", opponent=world.bob.actor)).text
    await world.pass_time(HOUR + 1)
    assert "Accept" in (await world.ann.slash("challenge", opponent=world.bob.actor)).buttons
    assert await traces(world) == []


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_an_accomplice_gives_three_rated_wins_and_counts_as_one_opponent(world, who):
    for number in range(4):
        board, *_ = await world.duel(rules="grid")
        await world.finish(board, world.ann, world.bob)
        assert ("📈" in board.text) == (number < 3)
        await getattr(world, who).erase()
    if who == "bob":
        await world.finish(
            (await world.duel(world.ann, world.cat, rules="grid"))[0], world.ann, world.cat
        )
        await world.pass_time(DAY + 1)
        await world.finish((await world.duel(rules="grid"))[0], world.ann, world.bob)
        assert not any(row["established"] for row in (await world.dump())["duelists"])
        assert await traces(world) == []


@pytest.mark.parametrize(("command", "limit"), [("tournament", 2), ("hunt", 3)])
async def test_open_tournaments_and_hunts_still_count(world, command, limit):
    for _ in range(limit):
        await world.ann.slash(command)
        await world.ann.erase()
    assert "which is the limit" in (await world.ann.slash(command)).text
    assert len(await traces(world)) == limit
    await world.pass_time(DAY + MINUTE)
    assert await traces(world) == []


@pytest.mark.parametrize("is_lifted", [False, True])
async def test_an_exclusion_stands_until_a_manager_lifts_it(world, is_lifted):
    await fix_puzzles(world)
    await world.admin.slash("seabattle-admin exclude", player=world.ann.actor)
    await world.ann.erase()
    assert str(world.ann.id) not in str(await traces(world)) + str(await world.dump())
    if is_lifted:
        await world.admin.slash("seabattle-admin exclude", player=world.ann.actor, undo=True)
    await play(world.ann, 30)
    assert bool(await table(world.bob)) == is_lifted


async def test_a_champions_name_leaves_the_news_shares_and_recent_boards(world):
    await fix_puzzles(world)
    ann = world.ann
    old = await ann.start(rules="grid")
    await ann.win(old)
    await world.pass_time(31 * DAY)
    await ann.win(await ann.start(rules="grid"))
    await ann.click(await play(ann, 30), "Share")
    knockout = await TournamentDriver.started(world)
    await knockout.resign(world.cat)
    await world.finish(await knockout.board(), ann, world.bob)
    await world.pass_time(2 * HOUR)
    count, question = (
        len(world.public()),
        await ann.click(await ann.slash("data"), "Delete my data"),
    )
    assert "It stays in older boards" in question.text
    await ann.click(question, "Yes, delete")
    await world.pass_time(10)
    told = {one.id: one.text + str([alt for _, alt in one.files]) for one in world.public()}
    assert [key for key, text in told.items() if "ann" in text or str(ann.id) in text] == [old.id]
    assert len(told) == count
    assert "**A former player** wins" in knockout.news()[0].text


async def test_a_champion_role_that_discord_would_not_take_back_goes_later(world):
    await fix_puzzles(world)
    await score(world.ann, 30, 5)
    await choose_prize(world, role := world.prize_role())
    await world.go_to("2026-02-01T03:00Z")
    roles = world.env.backend.get_guild(world.guild.id).members[world.ann.id].role_ids
    world.env.inject_error("DELETE", "/guilds/*", status=503, times=None)
    await world.ann.erase()
    await world.pass_time(5)
    assert role.id in roles
    world.env.backend.faults.pop()
    await world.pass_time(3 * MINUTE)
    assert role.id not in roles
    assert str(world.ann.id) not in str(await world.dump())


async def test_a_deletion_that_races_an_opponents_shot_is_tried_again(world, monkeypatch):
    board, *_ = await world.duel(rules="grid")
    commit, races = deletion.matches.commit_in, [Outdated, Outdated]

    async def racing(*args):
        if races:
            raise races.pop()
        return await commit(*args)

    monkeypatch.setattr(deletion.matches, "commit_in", racing)
    await world.ann.erase()
    assert not races
    assert str(world.ann.id) not in str(await world.dump())
    assert "Called off" in board.text


async def test_someone_who_was_only_challenged_can_delete_and_is_forgotten_anyway(world):
    chat = world.group_chat()
    ann, bob = world.ann.at(chat), world.bob.at(chat)
    offer = await ann.slash("challenge", opponent=bob.actor)
    assert "My data" in (await bob.click(offer, "More")).buttons
    await bob.click(offer, "Decline")
    assert "My data" in (await bob.click(offer, "More")).buttons
    await world.pass_time(DAY + HOUR)
    assert str(bob.id) not in str(await world.dump())
