"""History, accuracy and training say nothing of a fleet that is still being hunted."""

from seabattle.features.daily.tables import puzzles
from tests.support.bot.secrecy import seen_by, transcripts


async def test_a_finished_dailys_fleet_reaches_nobody_else_and_no_training(tmp_path, errors):
    async def script(world, fleet):
        ann, cat = world.ann, world.cat
        async with world.context.database.write() as connection:
            day = world.env.now().date()
            await connection.execute(puzzles.insert().values(day=day, fleet=fleet, par=40))
        board = await ann.slash("daily")
        for square in ("J9", "J8", "H7"):
            await ann.type(board, square)
        await ann.win(board)
        lesson = await ann.slash("train")
        assert (await world.dump())["games"][0]["costliest_0"]
        yield lesson.text, lesson.components, lesson.files
        stats = await cat.summary(player=ann.actor)
        await world.press(cat, stats, f"sb:review:{board.game_id}:0:0")
        await cat.slash("train")
        yield seen_by(world, cat)

    one, other = await transcripts(tmp_path, script)
    assert one == other


async def test_a_duel_under_way_gives_nothing_to_history_or_training(tmp_path, errors):
    async def script(world, fleet):
        board, first, second = await world.duel(pace="daily")
        await world.rig(board, 0, fleet)
        for square in ("A1", "H7"):
            for player in (first, second):
                await player.type(board, square)
        for player in (world.bob, world.cat):
            for command in ("games", "stats", "train"):
                await player.slash(command)
            for side in "01":
                await world.press(player, board, f"sb:review-other:{board.game_id}:0:{side}")
        yield seen_by(world, world.bob), seen_by(world, world.cat)

    one, other = await transcripts(tmp_path, script)
    assert one == other
