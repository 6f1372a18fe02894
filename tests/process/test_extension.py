"""The game inside someone else's bot, installed from a wheel."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.loopback import BotProcess
from tests.support.loopback.process import PROJECT
from tests.support.process.playing import Store, control_of, duel, fire

HOSTS = Path(__file__).parents[1] / "support" / "process" / "hosts"
RED = "SEABATTLE_TEST_RED_PYTHON"
LAUNCH = {"id": "1", "application_id": "2", "name": "launch", "description": "", "type": 4}


def test_ci_installs_beside_red_with_the_documented_command_and_no_pin():
    command = 'pip install ".[red]"'
    assert f"\n{command}\n" in (PROJECT / "docs" / "extension.md").read_text()
    assert f"{command} --quiet --disable-pip-version-check\n" in (PROJECT / ".ci/run").read_text()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with the wheel unpacked in it, as an install leaves it."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


async def play_a_game_a_forfeit_and_a_daily_post(discord, host, channel, meanwhile):
    ann, bob, store = discord.add_user("ann"), discord.add_user("bob"), Store(host)
    board = (await ann.slash(channel, "seabattle new", rules="grid", level="easy")).message
    await fire(ann, board)
    await meanwhile()
    while "wins" not in board.content:
        await fire(ann, board)
    assert board.files[0].bytes.startswith(b"\x89PNG")

    board, first, second = await duel(ann, bob, channel)
    await fire(first, board)
    admin = discord.add_user(admin=True)
    for _ in range(2):  # The second time makes today's post due.
        await admin.slash(channel, "seabattle-admin daily", time="0:00")
    await store.expire(control_of(board).subject)
    await discord.until(lambda: f"{second.name} ran out of time" in board.content)
    (post,) = await discord.until(
        lambda: [one for one in channel.messages if "daily #" in one.content]
    )
    assert "Fewest shots wins" in (await ann.click(post, "Play today")).message.content
    (players,) = (one for one in discord.commands if one["name"] == "seabattle")
    assert players["options"][0]["description_localizations"]["de"]
    return ann, post


@pytest.mark.parametrize(
    ("files", "arguments", "sharded", "loads_first"),
    [
        (["bot.py"], ["bot.py"], False, True),
        (["bot/__main__.py", "bot/__init__.py"], ["-m", "bot"], True, False),
        (["bot/main.py"], ["-m", "bot.main"], False, False),
    ],
    ids=["file", "package", "bare folder"],
)
async def test_a_host_gains_the_whole_game_and_keeps_its_own(
    discord, tmp_path, installed, files, arguments, sharded, loads_first
):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    shutil.copy(HOSTS / "plain.py", tmp_path / files[0])
    discord.shard_count = 1 + sharded
    discord.registered[None] = [LAUNCH]
    env = {"PYTHONPATH": installed, "HOST_SHARDED": sharded, "HOST_LOADS_FIRST": loads_first}
    channel = discord.add_guild(shard=int(sharded)).add_channel()

    async def extension(do):
        asked = discord.owner.slash(channel, "extension", do=do)
        await discord.until(lambda: asked.message and f"{do}ed" in asked.message.content, 60)
        assert str(installed) in asked.message.content
        return asked.message.content

    async with BotProcess(discord, tmp_path, env, [sys.executable, *arguments]) as host:
        await host.start()
        if not loads_first:
            await extension("load")
        ann, post = await play_a_game_a_forfeit_and_a_daily_post(
            discord, host, channel, lambda: extension("reload")
        )
        own = (await ann.slash(channel, "ping")).message
        assert (await ann.click(own, "Pong")).message.content == "the host's button"
        assert "([], 0)" in await extension("unload")
        assert {one["name"] for one in discord.commands} == {"ping", "extension", "launch"}
        await extension("load")
        assert "Fewest shots wins" in (await ann.click(post, "Play today")).message.content
        assert host.log.count("file is running") == 1
        assert "Traceback" not in host.log


@pytest.mark.skipif(not os.environ.get(RED), reason=f"needs Red, in the Python that {RED} names")
async def test_red_hosts_the_game_and_its_blocklist_and_deletion_apply(
    discord, tmp_path, installed
):
    shutil.copytree(PROJECT / "seabattle_red", tmp_path / "cogs" / "seabattle_red")
    command = [os.environ[RED], HOSTS / "red.py", "--no-instance", "--no-prompt", "--prefix", "!"]
    command += [
        "--token",
        discord.token,
        "--owner",
        discord.owner.id,
        "--cog-path",
        tmp_path / "cogs",
    ]
    command += ["--disable-intent", "members", "--disable-intent", "presences"]
    env = {"PYTHONPATH": installed, "HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path}
    channel = discord.add_guild().add_channel()
    office = channel.guild.add_channel()

    async def order(text, answer):
        before = len(office.messages)
        discord.owner.say(office, f"!{text}")

        def told():
            return "".join(f"{one.content} {one.embeds}" for one in office.messages[before:])

        with suppress(TimeoutError):
            await discord.until(lambda: answer in told(), 60)
        assert answer in told(), host.log

    async def reload():
        await order("reload seabattle_red", "Reloaded")

    async with BotProcess(discord, tmp_path, env, list(map(str, command))) as host:
        await host.start()
        await asyncio.sleep(0.5)
        await order("load seabattle_red", "Loaded")
        for name in ("seabattle", "seabattle-admin"):
            await order(f"slash enable {name}", "Enabled")
        discord.registered[None] = [LAUNCH]
        await order("slash sync", "Synced 3")
        assert "launch" in {one["name"] for one in discord.commands}
        ann, post = await play_a_game_a_forfeit_and_a_daily_post(discord, host, channel, reload)

        await order(f"ignore channel {channel.id}", "added")
        assert "is ignored" in (await ann.click(post, "Play today")).message.content
        await order(f"unignore channel {channel.id}", "removed")
        await order("ignore server", "added")
        assert "is ignored" in (await ann.click(post, "Play today")).message.content
        await order("unignore server", "removed")
        assert "Fewest shots wins" in (await ann.click(post, "Play today")).message.content

        await order(f"blocklist add {ann.id}", "added")
        assert "blocklist" in (await ann.click(post, "Play today")).message.content
        assert ann.id in {row.player_0 for row in await Store(host).rows("games")}
        await order(f"mydata ownermanagement deleteforuser {ann.id}", "please respond")
        question = office.messages[-1]
        async with asyncio.timeout(20):
            while office.messages[-1] is question:  # Red listens only a moment after it has asked.
                discord.owner.say(office, question.content.split()[-1])
                await asyncio.sleep(0.2)
        await Store(host).until("games", lambda rows: ann.id not in {row.player_0 for row in rows})
        assert "Traceback" not in host.log
