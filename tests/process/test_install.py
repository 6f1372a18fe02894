"""Whole games from the wheel, installed with no pins outside the checkout by `.ci/install-wheel`.

Every other test runs the source on pinned libraries. It would miss a file that the wheel lacks, an
undeclared dependency, or a new release that our requirements allow and the game cannot use.
"""

import os
import subprocess
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from scripts.browser import visiting_the_demo
from tests.support.loopback import BotProcess
from tests.support.loopback.process import PROJECT, serving_the_page
from tests.support.process.playing import play_a_whole_game

INSTALLS = "SEABATTLE_TEST_INSTALLS"
WITHOUT_THE_CHECKOUT = {"PYTHONPATH": ""}

pytestmark = pytest.mark.skipif(not os.environ.get(INSTALLS), reason=f"needs {INSTALLS}")


def program(install, name="seabattle"):
    return Path(os.environ[INSTALLS], install, "bin", name)


def run(command, folder):
    env = os.environ | WITHOUT_THE_CHECKOUT
    return subprocess.check_output(command, cwd=folder, env=env, text=True)


@pytest.mark.parametrize("install", ["plain", "extras"])
def test_the_code_that_runs_is_the_installed_copy(install, tmp_path):
    packages = "bot, renderers, seabattle, seabattle_discord"
    script = f"import {packages}\nfor one in ({packages}): print(*one.__path__, sep='\\n')"
    folders = [
        Path(line).resolve()
        for line in run([program(install, "python"), "-c", script], tmp_path).splitlines()
    ]
    home = Path(os.environ[INSTALLS], install).resolve()
    assert not home.is_relative_to(PROJECT)
    assert len(folders) >= 4
    assert [folder for folder in folders if not folder.is_relative_to(home)] == []


async def test_a_whole_game_on_discord_with_no_extras(discord, tmp_path):
    env = WITHOUT_THE_CHECKOUT | serving_the_page()
    async with BotProcess(discord, tmp_path, env, [program("plain"), "run"]) as bot:
        await bot.start()
        await play_a_whole_game(discord)
        async with aiohttp.ClientSession(raise_for_status=True) as web:
            assert "<html" in await (await web.get(env["SEABATTLE_WEB_URL"])).text()
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log


async def test_a_whole_game_on_postgres_with_metrics(discord, tmp_path, postgres_url):
    port = unused_port()
    env = {"SEABATTLE_DATABASE_URL": postgres_url, "SEABATTLE_METRICS_PORT": port}
    env |= WITHOUT_THE_CHECKOUT
    async with BotProcess(discord, tmp_path, env, [program("extras"), "run"]) as bot:
        await bot.start()
        await play_a_whole_game(discord)
        async with aiohttp.ClientSession(raise_for_status=True) as web:
            metrics = await (await web.get(f"http://127.0.0.1:{port}/metrics")).text()
        assert 'seabattle_answer_seconds_count{action="fire"}' in metrics
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log


def test_a_whole_game_in_the_demo(tmp_path, capfd):
    options = {"cwd": tmp_path, "env": os.environ | WITHOUT_THE_CHECKOUT}
    with visiting_the_demo(800, 900, program=[program("extras")], **options) as you:
        board = you.play_out(you.slash("new", rules="Grid", level="Expert"))
        assert "wins" in board.inner_text()
    assert "Traceback" not in capfd.readouterr().err
