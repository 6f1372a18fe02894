"""What the tests of seasons and fair tables share."""

from dataclasses import replace
from datetime import date, timedelta

from seabattle.features.daily import puzzles
from seabattle.features.daily.daily_scores import enter_score
from seabattle.members import names
from seabattle.model import Member
from tests.support.bot.servers import open_roles

FLEET, PAR = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10", 38
ADMIN = "seabattle-admin"
TICK = 3
"""Seconds enough for the scheduler to attend to what has happened."""

_FEWEST_SHOTS = 17


def january(day):
    """Of 2026, which begins on a Thursday. January 32 is February 1."""
    return date(2026, 1, 1) + timedelta(days=day - 1)


async def fix_puzzles(world, days=70, fleet=FLEET):
    """Give every day the same par, which also saves working each one out."""
    async with world.context.database.write() as connection:
        for day in range(1, days + 1):
            await puzzles.add_puzzle(connection, january(day), puzzles.StoredPuzzle(fleet, PAR))


async def score(player, shots, *days):
    """Finished dailies in the player's server, with no games behind them."""
    guild_id = player.actor.guild.id
    nick = player.world.env.backend.get_guild(guild_id).members[player.id].nick
    member = Member(player.id, nick or player.actor.name)
    # Outside the bot's own tasks, its clock would tell the real time.
    context = replace(player.world.context, now=player.world.env.now)
    for day in days:
        await puzzles.puzzle_for(context, january(day))  # Points are counted against its par.
        async with context.database.write([member.id]) as connection:
            await names.remember(connection, guild_id, *member)
            result = (shots, 100)
            await enter_score(connection, january(day), member.id, result, guild_id, context.now())


async def all_but_finish(player, shots):
    """Today's board and the square that ends it."""
    board = await player.slash("daily")
    return board, await player.world.leave_one_shot(board, shots - _FEWEST_SHOTS)


async def play(player, shots):
    """Today's daily, and its result."""
    return await player.type(*await all_but_finish(player, shots))


async def table(player, board="month", **options):
    """A leaderboard's rows, without their markup."""
    page = await player.slash("leaderboard", board=board, **options)
    rows = (line for line in page.text.splitlines() if line.startswith("`"))
    return [row.replace("`", "").replace("*", "") for row in rows]


async def choose_prize(world, *roles):
    panel = await open_roles(world)
    (picker,) = (
        item["custom_id"]
        for row in panel._message.components
        for item in row["components"]
        if item["custom_id"].endswith("champion-role")
    )
    answer = world.admin.answer(await world.admin.actor.select(panel, roles, custom_id=picker))
    await world.pass_time(TICK)
    return answer
