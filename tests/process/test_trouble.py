"""Trouble that touches the whole process."""

import asyncio
import sys
from contextlib import closing, suppress

import aiohttp
import pytest
from aiohttp.test_utils import unused_port
from yarl import URL

from tests.support.loopback import BotProcess
from tests.support.process.playing import Store, control_of, duel, fire

# The real bot, with a shorter timeout.
IMPATIENT = """
import bot.delivery.failures as failures
failures.TIMEOUT_SECONDS = 0.3
import seabattle.runtime.scheduler as scheduler
scheduler.STALLED_SECONDS, scheduler.TICK_SECONDS = 1, 0.1
from bot.cli import main
main(["run"])
"""


async def make_post_due(discord):
    channel, admin = discord.add_guild().add_channel(), discord.add_user(admin=True)
    for _ in range(2):  # The second time makes today's post due.
        await admin.slash(channel, "seabattle-admin daily", time="0:00")
    return channel


async def test_a_long_global_rate_limit_shows_in_health_and_then_passes(discord, tmp_path):
    env, command = {"SEABATTLE_METRICS_PORT": unused_port()}, [sys.executable, "-c", IMPATIENT]
    async with (
        BotProcess(discord, tmp_path, env, command) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{env['SEABATTLE_METRICS_PORT']}") as web,
    ):
        await bot.start()
        discord.fail("POST", "/channels/*", status=429, retry_after=2, is_global=True)
        first = await make_post_due(discord)
        async with asyncio.timeout(15):
            for status in (503, 200):
                while (await web.get("/health")).status != status:
                    await asyncio.sleep(0.05)
        second = await make_post_due(discord)
        await Store(bot).hurry("daily_schedules", "post_at")
        await Store(bot).until("posts", lambda rows: sum(bool(row.message_id) for row in rows) == 2)
        assert len(first.messages) == len(second.messages) == 1


async def test_a_revoked_token_ends_the_process_with_one_line_and_costs_nothing(discord, bot):
    await bot.start()
    board, first, _ = await duel(*map(discord.add_user, "ab"), discord.add_guild().add_channel())
    await fire(first, board)
    discord.token = bot.env["DISCORD_TOKEN"] = "a-new-token"
    channel = await make_post_due(discord)
    await discord.until(lambda: not bot.running, 20)
    assert await bot.stop() == 1
    assert "rejected DISCORD_TOKEN" in bot.log.splitlines()[-1]
    await Store(bot).hurry("daily_schedules", "post_at")
    await bot.start()
    await discord.until(lambda: channel.messages)
    assert not (await Store(bot).match(control_of(board).subject)).is_over


async def test_an_entry_point_command_survives_registration(discord, bot):
    launch = {"id": "1", "application_id": "2", "name": "launch", "description": "", "type": 4}
    discord.registered[None] = [launch]
    await bot.start()
    assert {"launch", "seabattle"} <= {command["name"] for command in discord.commands}


async def test_a_post_whose_edit_is_held_up_gets_no_second_and_then_catches_up(discord, tmp_path):
    async with BotProcess(discord, tmp_path, command=[sys.executable, "-c", IMPATIENT]) as bot:
        await bot.start()
        channel, store = await make_post_due(discord), Store(bot)
        (post,) = await discord.until(lambda: channel.messages)
        await store.until("posts", lambda rows: rows[0].message_id and not rows[0].refresh_at)
        hold = discord.hold("PATCH", "/channels/*")
        for _ in range(3):
            await store.run("UPDATE posts SET refresh_at = 0, failing_since = NULL")
            await store.until("posts", lambda rows: rows[0].failing_since)
        assert sum(one.method == "PATCH" for one in discord.requests) == 1
        await store.run("UPDATE servers SET language = 'de'")
        hold.release()
        await discord.until(lambda: post.edits == 2 and "Flotte" in post.content)


async def test_the_applications_other_commands_are_kept_as_they_are(discord, bot):
    ping = {"id": "1", "name": "ping", "description": "Pong", "type": 1, "application_id": "2"}
    discord.registered[None] = [ping | {"description_localizations": {"de": "Pong!"}}]
    await bot.start()
    (kept,) = (one for one in discord.commands if one["name"] == "ping")
    assert kept["id"] == "1"
    assert kept["description_localizations"] == {"de": "Pong!"}


@pytest.mark.parametrize("path", ["/users/@me", "/applications/*", "/gateway/bot"])
async def test_a_503_at_start_is_waited_out(discord, bot, path):
    bot.prelude = "from bot.runtime import process; process.FIRST_WAIT = 0.05"
    fault = discord.fail("GET", path, status=503, times=3)
    await bot.start()
    assert fault.hits == 3
    assert bot.log.count("Discord answered 503. Trying again") == 3
    assert "Unclosed" not in bot.log
    assert await bot.stop() == 0


async def test_a_hunt_that_closes_in_an_archived_thread_shows_its_result(discord, bot):
    await bot.start()
    thread = discord.add_guild().add_channel().add_thread()
    await discord.add_user().slash(thread, "seabattle hunt")
    thread.archive()
    await Store(bot).until("posts", lambda rows: rows[0].message_id)
    await Store(bot).run("UPDATE events SET timer_since = 0, deadline = 0, wake_at = 0")
    await discord.until(lambda: [one.buttons[0].label for one in thread.messages] == ["New hunt"])


async def test_a_tournament_whose_archived_thread_is_closed_to_the_bot_crowns_nobody(discord, bot):
    await bot.start()
    thread, store = discord.add_guild().add_channel().add_thread(), Store(bot)
    post = (await discord.add_user().slash(thread, "seabattle tournament", starts="2d")).message
    for _ in range(3):
        await discord.add_user().click(post, "Join")
    thread.archive()
    thread.deny("send_messages_in_threads")
    await store.run("UPDATE events SET starts_at = 0, wake_at = 0")
    await store.until("tournaments", lambda rows: rows[0].blocked_since)
    await store.run("UPDATE tournaments SET blocked_since = 0")
    await store.hurry("events", "wake_at")
    await store.until("events", lambda rows: rows[0].stage == "stranded")
    assert await store.rows("games") == []


async def test_a_start_with_no_network_waits_for_it(discord, bot):
    api, port = URL(discord.env["SEABATTLE_API_BASE"]), unused_port()
    bot.env["SEABATTLE_API_BASE"] = api.with_port(port)
    bot.prelude = "from bot.runtime import process; process.FIRST_WAIT = 0.05"
    starting = asyncio.create_task(bot.start())
    await discord.until(lambda: bot.log.count("cannot be reached at 127.0.0.1. Check the") > 1)

    async def copy(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        from_discord, to_discord = await asyncio.open_connection(api.host, api.port)
        await asyncio.gather(copy(reader, to_discord), copy(from_discord, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", port):
        await starting
        assert await bot.stop() == 0
    assert "Unclosed" not in bot.log
