from functools import partial
from random import Random

from tests.support.loopback.process import serving_the_page
from tests.support.process.crowd import Crowd
from tests.support.process.playing import Store, aim, control_of, duel, fire, first_enabled, start


async def test_kills_at_random_moments_lose_no_shot_and_count_nothing_twice(discord, bot):
    bot.env |= serving_the_page()
    bot.prelude = "from seabattle.runtime import scheduler; scheduler.TICK_SECONDS = 0.2"
    async with Crowd(discord, bot, Random(1)) as crowd:
        for _ in range(3):
            await crowd.live(partial(crowd.until_requests, 60))
        await crowd.audit()
    assert any(row.shots for row in await crowd.store.rows("games"))


async def test_a_kill_between_storing_and_showing_is_repaired(discord, bot):
    channel, ann, store = discord.add_guild().add_channel(), discord.add_user(), Store(bot)
    await bot.start()
    board = await start(ann, channel)
    square = await aim(ann, board)
    held = discord.hold("POST", "/interactions/*")
    ann.click(board, square)
    await held.reached
    await bot.kill()
    assert control_of(board).version == 0
    await store.hurry("games", "redraw_at")
    await bot.start()
    await discord.until(lambda: f"{square}: " in board.content)
    await ann.click(board, await aim(ann, board))
    assert (await store.match(1)).shots_by(0) == 2


async def test_a_tap_that_hangs_until_a_kill_costs_no_game(discord, bot):
    channel, store = discord.add_guild().add_channel(), Store(bot)
    await bot.start()
    board, first, second = await duel(*map(discord.add_user, "ab"), channel)
    await fire(first, board)
    held = discord.hold("POST", "/interactions/*")
    second.click(board, first_enabled(board))
    await held.reached
    await store.expire(1)  # The tap holds the game, so its time runs out unjudged.
    await bot.kill()
    await store.hurry("games", "wake_at")
    await bot.start()
    await store.until("games", lambda rows: rows[0].ending or rows[0].deadline.year > 1970)
    assert not (await store.match(1)).is_over


async def test_a_crash_between_sending_and_recording_repeats_no_daily_post(discord, bot):
    admin, store = discord.add_user(admin=True), Store(bot)
    readable, blind = discord.add_guild().add_channel(), discord.add_guild().add_channel()
    blind.deny("read_message_history")
    discord.nonce_lifetime = 0
    await bot.start()
    holds = [
        discord.hold("POST", f"/channels/{one.id}/*", after_applying=True)
        for one in (readable, blind)
    ]
    for channel in (readable, blind) * 2:  # The second time makes today's post due.
        await admin.slash(channel, "seabattle-admin daily", time="0:00")
    for held in holds:
        await held.reached
    await bot.kill()
    await store.hurry("daily_schedules", "post_at")
    await store.run("UPDATE posts SET tried_at = tried_at - 600000")
    await bot.start()
    await store.until("posts", lambda rows: all(row.message_id is not None for row in rows))
    assert len(readable.messages) == len(blind.messages) == 1
    assert {row.message_id for row in await store.rows("posts")} == {readable.messages[0].id, 0}
