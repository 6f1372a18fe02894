"""The page's list of a member's finished games."""

from tests.support.bot.seasons import ADMIN, fix_puzzles, play
from tests.support.pages import rows_of


async def test_a_game_is_dated_in_the_servers_time_zone(world):
    await fix_puzzles(world, 4)
    await world.admin.slash(f"{ADMIN} daily", timezone="America/Los_Angeles")
    await world.go_to("2026-01-03T03:00Z")
    await play(world.ann, 20)
    (row,) = rows_of((await world.ann.open_home("games")).scene)
    assert row["label"] == "Sea Battle daily #2"
    assert row["about"].startswith("2 January 2026")
