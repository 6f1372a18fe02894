"""Two hidden fleets that have given the same answers must look exactly alike from outside."""

import pytest

from seabattle.features.daily.tables import puzzles
from tests.support.bot.secrecy import FLEETS, SHOTS, seen_by, transcripts, twin_of


@pytest.mark.parametrize("text_mode", [False, True])
async def test_the_computers_fleet_shows_in_nothing_that_the_player_receives(
    tmp_path, errors, text_mode
):
    async def script(world, fleet):
        ann = world.ann
        if text_mode:
            await ann.click(await ann.slash("settings"), "Text mode: turn on")
        panel = await ann.slash("new", level="expert")
        await world.rig(panel, 1, fleet)
        board = await ann.click(panel, "Start battle")
        await ann.click(board, "My fleet")
        for square in SHOTS:
            await ann.fire(board, square)
            await ann.click(board, "Status")
            yield seen_by(world, ann), await ann.suggestions("")
        await ann.click(board, "Hint")
        await ann.slash("data")
        yield seen_by(world, ann)

    one, other = await transcripts(tmp_path, script)
    assert one == other


@pytest.mark.parametrize("level", ["easy", "medium", "normal", "hard", "expert"])
async def test_the_computer_and_the_channel_cannot_see_the_players_fleet(tmp_path, errors, level):
    spared = set()

    async def script(world, fleet):
        panel = await world.ann.slash("new", level=level)
        await world.ann.type(panel, fleet)
        board = await world.ann.click(panel, "Start battle")
        await world.ann.click(board, "My fleet")
        for row in range(1, 11):
            await world.ann.type(board, f"B{row}")
            yield seen_by(world, world.cat), (await world.match(board)).game.target_of(1).shots
        match = await world.match(board)
        spared.add(twin_of(match.game.target_of(1), match.game.fleets[0]))

    (one,) = await transcripts(tmp_path, script, FLEETS[:1])
    (other,) = await transcripts(tmp_path / "twin", script, [spared.pop()])
    assert one == other


@pytest.mark.parametrize("place", [None, "group_chat", "guest_server"])
async def test_a_duelists_fleet_shows_in_nothing_that_others_receive(tmp_path, errors, place):
    async def script(world, fleet):
        channel = getattr(world, place)() if place else world.channel
        ann, bob, cat = (one.at(channel) for one in (world.ann, world.bob, world.cat))
        board = await ann.challenge(opponent=bob.actor, pace="daily")
        await bob.click(board, "Accept")
        await bob.click(world.private(bob)[-1], "Start battle")
        panel = await ann.click(board, "My fleet")
        await ann.type(panel, fleet)
        yield seen_by(world, bob), seen_by(world, cat)
        await ann.click(panel, "Start battle")
        for player in (ann, bob):
            await player.click(board, "My fleet")
        order = (ann, bob) if (await world.match(board)).game.turn == 0 else (bob, ann)
        for square in SHOTS[:4] if place else SHOTS:
            for player in order:
                await player.type(board, square)
                await bob.click(board, "Status")
                await cat.click(board, "My fleet")
                yield seen_by(world, bob), seen_by(world, cat), await bob.suggestions("")
        await world.pass_time(21 * 3600)
        await bob.slash("data")
        await bob.slash("games")
        yield seen_by(world, bob), seen_by(world, cat)

    one, other = await transcripts(tmp_path, script)
    assert one == other


async def test_an_opponent_sees_nothing_of_a_salvo_until_it_is_fired(tmp_path, errors):
    async def script(world, picks):
        board, first, second = await world.duel(salvo=True, pace="daily")
        await second.click(board, "My fleet")
        panel = await first.click(board, picks[0][0])
        for square in picks:
            await first.fire(panel, square)
        await world.restart()
        await world.pass_time(21 * 3600)
        for command in ("board", "status", "fleet", "games", "data"):
            await second.slash(command)
        yield seen_by(world, second), seen_by(world, world.cat), await second.suggestions("")

    one, other = await transcripts(tmp_path, script, (["A1", "B2", "C3"], ["J9", "H4", "E7"]))
    assert one == other


async def test_the_dailys_fleet_shows_in_no_public_message(tmp_path, errors):
    async def script(world, fleet):
        async with world.context.database.write() as connection:
            day = world.env.now().date()
            await connection.execute(puzzles.insert().values(day=day, fleet=fleet, par=40))
        await world.admin.slash("seabattle-admin daily", time="0:01")
        await world.pass_time(60)
        board = await world.ann.slash("daily")
        await world.ann.win(board)
        await world.ann.click(board, "Share")
        await world.ann.click(board, "Review")
        await world.ann.slash("leaderboard")
        await world.pass_time(86400)
        await world.cat.slash("stats", player=world.ann.actor)
        await world.cat.summary(player=world.ann.actor)
        yield seen_by(world, world.cat)

    one, other = await transcripts(tmp_path, script)
    assert one == other


async def test_the_comparison_does_notice_a_fleet(tmp_path, errors):
    async def script(world, fleet):
        await world.ann.type(await world.ann.slash("new"), fleet)
        yield seen_by(world, world.ann)

    one, other = await transcripts(tmp_path, script)
    assert one != other
