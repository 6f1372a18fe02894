"""Nothing that the league shows, even to an admin, depends on where the daily fleet lies."""

from tests.support.bot.seasons import ADMIN, fix_puzzles, play
from tests.support.bot.secrecy import seen_by, transcripts


async def test_crownings_and_the_admins_tools_show_nothing_of_the_daily_fleet(tmp_path, errors):
    async def script(world, fleet):
        admin = world.admin
        await fix_puzzles(world, fleet=fleet)
        await world.go_to("2026-01-31T12:00Z")
        await admin.slash(f"{ADMIN} daily", time="3:00")
        await play(world.ann, 17)
        await world.go_to("2026-02-01T03:00Z")
        await play(world.bob, 30)
        await admin.slash("leaderboard", season="january")
        await admin.slash("stats", player=world.ann.actor)
        await admin.summary(player=world.ann.actor)
        await admin.slash(f"{ADMIN} export")
        yield seen_by(world, admin)
        await admin.click(await admin.slash(f"{ADMIN} strike"), "Strike 1")
        await admin.slash(f"{ADMIN} exclude", player=world.bob.actor)
        await world.pass_time(60)
        yield seen_by(world, admin)

    one, other = await transcripts(tmp_path, script)
    assert one == other
    assert "January 2026: **ann**" in str(one[0])
