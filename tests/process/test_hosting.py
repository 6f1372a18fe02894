import asyncio
import re

import aiohttp
import pytest
from aiohttp.test_utils import unused_port
from discord import Permissions

from seabattle.engine import format_fleet
from tests.support.loopback.process import FROM_SCRATCH
from tests.support.process.playing import Store, command, control_of, fire, first_enabled, start


def registrations(discord):
    return sum(request.method == "PUT" for request in discord.requests)


async def test_a_hosts_life_from_first_start_to_restore(discord, bot, tmp_path):
    channel, ann = discord.add_guild().add_channel(), discord.add_user()
    code, report = await command(bot, "doctor")
    assert code == 1
    assert "FAIL Commands: not registered yet" in report
    bot.command, bot.env["SEABATTLE_LOG_LEVEL"] = FROM_SCRATCH, "DEBUG"
    await bot.start()
    (granted,) = re.findall(r"Invite link: \S+permissions=(\d+)", bot.log)
    assert sum(on for _, on in Permissions(int(granted))) == 5
    board = await start(ann, channel)
    await fire(ann, board)
    code, report = await command(bot, "doctor")
    assert code == 0
    assert "unfinished games: 1" in report
    assert "oauth2/authorize" in report
    assert (await command(bot, "backup", tmp_path / "copy"))[0] == 0
    code, refusal = await command(bot, "run")
    assert code == 1
    assert "Another Sea Battle process" in refusal
    await fire(ann, board)
    assert await bot.stop() == 0
    assert bot.log.endswith("Stopped\n")
    assert "--replace" in (await command(bot, "restore", tmp_path / "copy"))[1]
    assert (await command(bot, "restore", tmp_path / "copy", "--replace"))[0] == 0
    await bot.start()
    await ann.click(board, first_enabled(board))
    assert (await Store(bot).match(1)).shots_by(0) == 1
    assert control_of(board).version == 2
    assert registrations(discord) == 1
    for fleet in (await Store(bot).match(1)).game.fleets:
        assert format_fleet(fleet[:1]) not in bot.log


async def test_a_game_carries_on_after_a_move_to_postgres(discord, bot, postgres_url):
    channel, ann = discord.add_guild().add_channel(), discord.add_user()
    await bot.start()
    await fire(ann, board := await start(ann, channel))
    await bot.stop()
    bot.env["SEABATTLE_DATABASE_URL"] = postgres_url
    code, report = await command(bot, "move-to-postgres")
    assert code == 0
    assert "100%" in report
    assert "1 of them games" in report
    await bot.start()
    await fire(ann, board)
    assert (await Store(bot).match(1)).shots_by(0) == 2


async def test_a_board_that_was_just_posted_is_not_edited_again(discord, bot):
    """It takes a real clock, which has finer times than the database keeps."""
    channel, ann = discord.add_guild().add_channel(), discord.add_user()
    await bot.start()
    await fire(ann, await start(ann, channel))
    await fire(ann, (await ann.slash(channel, "seabattle board")).message)
    await fire(ann, (await ann.slash(channel, "seabattle fire", square="J10")).message)
    assert [one.path for one in discord.requests if one.method == "PATCH"] == []


async def test_a_stop_lets_an_answer_under_way_go_out(discord, bot):
    channel, ann = discord.add_guild().add_channel(), discord.add_user()
    await bot.start()
    await ann.slash(channel, "seabattle new", rules="grid")
    held = discord.hold("POST", "/interactions/*")
    shot = ann.slash(channel, "seabattle fire", square="A1")
    await held.reached
    stopping = asyncio.create_task(bot.stop())
    await asyncio.sleep(0)
    held.release()
    assert await stopping == 0
    assert channel.messages == [shot.message]


async def test_commands_go_to_a_development_server_and_come_back_if_removed(discord, bot):
    guild = discord.add_guild()
    bot.env["SEABATTLE_DEV_GUILD_ID"] = guild.id
    for _ in range(2):
        await bot.start()
        assert len(discord.registered.pop(guild.id)) == 3
        assert not discord.commands
        await bot.stop()


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "rejected DISCORD_TOKEN"),
        ({"SEABATTLE_CLICKS_PER_MINUTE": "lots"}, "SEABATTLE_CLICKS_PER_MINUTE"),
        ({"SEABATTLE_DATA_DIR": "a-file/data"}, "cannot be written"),
        ({"SEABATTLE_DATABASE_URL": "mysql://user:hunter2@127.0.0.1/x"}, "postgresql://"),
    ],
)
async def test_a_bad_start_gets_one_line(bot, env, words):
    (bot.data_dir / "a-file").touch()
    code, output = await command(bot, "run", **env)
    assert code == 1
    assert words in output
    assert output.count("\n") == 1
    assert "hunter2" not in output


async def test_health_and_metrics(discord, bot):
    channel, ann, port = discord.add_guild().add_channel(), discord.add_user(), unused_port()
    bot.env["SEABATTLE_METRICS_PORT"] = port
    await bot.start()
    await fire(ann, await start(ann, channel))
    await ann.slash(channel, "seabattle fire", square="Z1")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
        assert (await web.get("/health")).status == 200
        metrics = await (await web.get("/metrics")).text()
    for line in (
        'seabattle_answer_seconds_count{action="fire"} 1.0',
        'seabattle_errors_total{kind="refusal"} 1.0',
        "seabattle_open_games 1.0",
        "seabattle_loop_delay_seconds_count",
    ):
        assert line in metrics


async def test_the_support_address_reaches_help(discord, bot):
    bot.env["SEABATTLE_SUPPORT_URL"] = "https://example.org/a>b#c"
    await bot.start()
    asked = await discord.add_user().slash(discord.add_guild().add_channel(), "seabattle help")
    assert "(<https://example.org/a%3Eb#c>)" in asked.message.content
