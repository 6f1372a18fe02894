"""Neither a raid nor an arena gives a hidden fleet away, in Discord or on the page."""

from tests.support.bot.events import Arena, Raid, wait
from tests.support.bot.secrecy import SHOTS, seen_by, transcripts
from tests.support.pages import subjects


def without_links(seen):
    return [one for one in seen if "signs you in" not in one[0]]


async def test_a_raid_shows_nothing_of_the_computers_fleet(tmp_path, errors):
    async def script(world, fleet):
        await world.serve_page()
        raid = await Raid.begun(world)
        await world.rig((await raid.wave()).id, 1, fleet)
        tab = await world.cat.open_board(raid.board)
        for number, square in enumerate(SHOTS):
            await raid.fire((world.ann, world.bob)[number % 2], square)
            await world.ann.click(raid.board, "Status")
            await wait(world, 2.5)
            yield seen_by(world, world.ann), await world.ann.suggestions(""), await tab.now()
        await world.ann.slash("data")
        yield seen_by(world, world.ann)

    one, other = await transcripts(tmp_path, script)
    assert one == other
    assert "sank the Destroyer" in str(one)


async def test_an_arena_shows_a_fleet_to_neither_the_opponent_nor_a_watcher(tmp_path, errors):
    async def script(world, fleet):
        ann, bob = world.ann, world.bob
        await world.serve_page()
        arena = await Arena.opened(world, ann, bob, rules="classic")
        table, watcher = [await world.cat.open_board(arena.post) for _ in range(2)]
        await watcher.do("open", subject=subjects(table.scene, "Games under way")[0])
        await bob.type(arena.panels[bob], fleet)
        for player in (ann, bob):
            await player.click(arena.panels[player], "Start battle")
        match = await arena.game_of(ann)
        order = (ann, bob) if match.players[match.game.turn] == ann.id else (bob, ann)
        for square in SHOTS[:4]:
            for player in order:
                await player.fire(arena.panels[player], square)
            await wait(world, 5)
            scenes = [await tab.now() | {"clock": None} for tab in (table, watcher)]
            yield seen_by(world, ann), without_links(seen_by(world, world.cat)), scenes
        await ann.slash("data")
        yield seen_by(world, ann)

    one, other = await transcripts(tmp_path, script)
    assert one == other
    assert "sank the Destroyer" in str(one)
