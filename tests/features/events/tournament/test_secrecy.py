"""A tournament gives away no fleet, and a member's export holds only their own part in it."""

import json

from tests.support.bot.secrecy import SHOTS, seen_by, transcripts
from tests.support.bot.tournaments import TICK, TournamentDriver
from tests.support.databases import tables_holding


async def test_a_fleet_shows_in_no_bracket_game_walkover_or_export(tmp_path, errors):
    async def script(world, fleet):
        ann, bob, cat = world.ann, world.bob, world.cat
        knockout = await TournamentDriver.started(world, rules="classic")
        for opponent in (bob, ann):
            board = await knockout.board()
            panel = await cat.click(board, "My fleet")
            await cat.type(panel, fleet)
            await cat.click(panel, "Start battle")
            if opponent is bob:
                await knockout.resign(bob)
                await bob.slash("data")
                await bob.slash("review")
        await ann.click(await ann.click(board, "My fleet"), "Start battle")
        order = (ann, cat) if (await world.match(board)).game.turn == 0 else (cat, ann)
        for square in SHOTS[:2]:
            for player in order:
                await player.type(board, square)
        await world.pass_time(TICK)
        for player in (ann, bob):
            await player.click(board, "Bracket")
            await player.slash("data")
        yield seen_by(world, ann), seen_by(world, bob)

    one, other = await transcripts(tmp_path, script)
    assert one == other


async def test_the_export_has_a_members_tournaments_and_names_nobody_else(world):
    knockout = await TournamentDriver.started(world)
    await knockout.resign(world.bob)
    ((content, _),) = (await world.ann.slash("data")).files
    data = json.loads(content)
    held = tables_holding(await world.dump(), world.ann.id)
    assert {"event_members"} < held
    assert all(map(data.get, held))
    assert data["games"][0]["event_id"] == knockout.id
    for other in (world.bob.id, world.cat.id, '"bob"', '"cat"'):
        assert str(other) not in content.decode()
