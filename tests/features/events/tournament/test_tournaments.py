"""Tournaments that go as planned, and what is refused."""

import pytest

from seabattle.features.events import event_members
from seabattle.model import Member
from tests.support.bot.servers import choose, switch_threads_on
from tests.support.bot.tournaments import TICK, TournamentDriver
from tests.support.bot.world import MINUTE, Shown


@pytest.mark.postgres_too
async def test_a_tournament_from_sign_up_through_a_restart_to_its_champion_and_the_next(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    post = await ann.slash("tournament", rules="grid")
    knockout = TournamentDriver(world, post, (ann, bob, cat))
    assert "Nobody has joined" in post.text
    assert not post.ephemeral
    for player in (ann, world.admin, bob):
        await player.click(post, "Join")
    await world.admin.click(post, "Leave")
    assert "2 have joined**\nann · bob" in post.text
    assert "already" in (await bob.click(post, "Join")).text
    assert "aren't in" in (await cat.click(post, "Leave")).text
    assert "1 more player" in (await ann.click(post, "Start")).text
    await cat.click(post, "Join")
    assert "Only its organiser" in (await bob.click(post, "Start")).text
    join = post.buttons["Join"]["custom_id"]
    await world.double_tap(ann, post, "Start")
    await world.pass_time(TICK)
    assert "started already" in (await world.press(world.admin, post, join)).text

    _, board, ping = world.public()
    assert "bob vs cat. ann has a bye" in post.files[0][1]
    assert "Semi-finals" in board.text
    assert sorted(ping.pings) == [bob.id, cat.id]
    assert not post.pings
    await world.finish(board, cat, bob)
    assert list(board.buttons) == ["Review", "Bracket", "Say"]
    assert "📈" in board.text
    await world.restart()
    await world.pass_time(TICK)
    assert "Final: ann vs cat" in post.files[0][1]
    assert "You are out" in (await bob.click(board, "Bracket")).text
    assert "against **ann**" in (await cat.click(post, "Bracket in words")).text
    assert "Tournament: Final" in (await ann.slash("games")).text
    await knockout.resign(ann)
    await world.restart()
    await world.pass_time(10 * MINUTE)
    (news,) = knockout.news()
    assert news.pings == [cat.id]
    assert "cat is the champion" in post.files[0][1]
    assert "Played 1 · won 1" in (await cat.summary()).text

    again = TournamentDriver(world, await bob.click(news, "New tournament"), (ann, bob, cat))
    for player, label in ((bob, "Join"), (ann, "Join"), (cat, "Join"), (bob, "Start")):
        await player.click(again.post, label)
    await world.pass_time(TICK)
    assert "ann vs bob. cat has a bye" in again.post.files[0][1]
    assert "Grid" in again.post.text


@pytest.mark.postgres_too
async def test_two_at_once_keep_apart_and_no_game_waits_for_its_round(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    five = await TournamentDriver.started(
        world, ann, bob, cat, world.admin, dan := world.join("dan")
    )
    three = await TournamentDriver.started(world, rules="classic", salvo=True, pace="daily")
    assert [one.players for one in await five.games()] == [
        (world.admin.id, dan.id),
        (bob.id, cat.id),
    ]
    refusal = await ann.slash("tournament")
    assert "limit" in refusal.text
    assert world.channel.mention in refusal.text
    await five.resign(bob)
    await three.resign(cat)
    (final,) = await three.games()
    assert final.players == (ann.id, bob.id)
    assert final.rules.salvo
    assert final.pace == "daily"
    await five.resign(dan)
    await five.resign(ann)
    assert "Final: admin vs cat" in five.post.files[0][1]


async def test_it_starts_itself_at_its_time_or_is_called_off_for_too_few(world):
    assert "20:30" in (await world.ann.slash("tournament", starts="soon")).text
    enough = await TournamentDriver.opened(world, starts="30m")
    too_few = await TournamentDriver.opened(world, world.bob, world.cat, starts="30m")
    await world.pass_time(29 * MINUTE)
    assert "It starts" in enough.post.text
    assert not await enough.games()
    await world.pass_time(MINUTE + TICK)
    assert len(await enough.games()) == 1
    (news,) = too_few.news()
    assert "too few" in news.text
    assert "too few" in too_few.post.text
    assert "Join" not in too_few.post.buttons


async def test_each_game_gets_a_thread_if_the_server_has_chosen_them(world):
    await switch_threads_on(world)
    knockout = await TournamentDriver.started(world)
    for loser, pinged in ((world.bob, world.cat), (world.cat, world.ann)):
        (game,) = await knockout.games()
        stored = world.env.backend.messages[game.place.channel_id].values()
        board, ping = (Shown(world.env, one) for one in stored)
        assert board.id == game.message_id
        assert set(ping.pings) == {loser.id, pinged.id}
        await knockout.resign(loser)
    _, *pointers, news = (
        one for one in world.public() if "Sea Battle" in one.text or "<#" in one.text
    )
    assert [("<#" in one.text, one.buttons) for one in pointers] == [(True, {})] * 2
    assert news.pings == [world.ann.id]


@pytest.mark.postgres_too
async def test_sixty_four_with_awkward_names_all_get_games_and_fit_every_message(world):
    knockout = await TournamentDriver.opened(world)
    stored = await knockout.stored()
    async with world.context.database.write() as connection:
        for number in range(1, 61):
            member = Member(world.join(str(number)).id, f"{number:*<31}山")
            await event_members.enrol(connection, stored, member, world.context.now())
    await world.admin.click(knockout.post, "Join")
    assert "full" in (await world.join("late").click(knockout.post, "Join")).text
    assert "64 have joined" in knockout.post.text
    assert "Organised by" in knockout.post.text
    await world.ann.click(knockout.post, "Start")
    await world.pass_time(TICK)
    games = await knockout.games()
    assert len({player for one in games for player in one.players}) == 64
    assert len(world.public()) == 2
    assert knockout.post.text.endswith("more")
    page, told = await world.bob.click(knockout.post, "Bracket in words"), 0
    while True:
        assert len(page.text) < 2000
        told += page.text.count(" vs ")
        if "Next" not in page.enabled:
            break
        await world.bob.click(page, "Next")
    assert told == 32


async def test_a_member_whose_pings_are_off_is_warned_and_not_pinged(world):
    await world.bob.click(await world.bob.slash("settings"), "Pings: turn off")
    await TournamentDriver.started(world)
    assert "could miss your game" in world.private(world.bob)[-1].text
    assert world.public()[-1].pings == [world.cat.id]


async def test_it_is_refused_wherever_its_games_could_not_be_posted(world):
    games = world.guild.create_text_channel("games")
    await choose(world, "Channels for public games", games)
    for channel, cause in (
        (world.channel_denying("send_messages"), "Send Messages"),
        (world.group_chat(), "needs a server"),
        (world.guest_server(), "needs a server"),
        (world.channel, games.mention),
    ):
        refusal = await world.ann.at(channel).slash("tournament")
        assert refusal.ephemeral
        assert cause in refusal.text
    assert (await world.dump())["tournaments"] == []
