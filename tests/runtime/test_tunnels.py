"""Keeping a tunnel running, with stand-ins for its program."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from bot.runtime.tunnels import TUNNELS, keeper
from seabattle.runtime.touch_board import TouchBoard
from seabattle.runtime.uptime import Uptime
from tests.support.tunnels import StandIns


@pytest.fixture
def stand_ins(tmp_path, monkeypatch):
    stand_ins = StandIns(tmp_path / "programs")
    monkeypatch.chdir(tmp_path)
    for name, value in stand_ins.env.items():
        monkeypatch.setenv(name, value)
    for kind in TUNNELS.values():
        monkeypatch.setattr(kind, "usual_folders", ())
    for name in ("POLL_SECONDS", "FIRST_WAIT", "LONGEST_WAIT"):
        monkeypatch.setattr(keeper, name, 0.02)
    return stand_ins


@asynccontextmanager
async def keeping(kind, folder):
    board = TouchBoard(Uptime(), lambda: datetime.now(UTC))
    task = asyncio.create_task(keeper.TunnelKeeper(TUNNELS[kind], 1234, board, folder).run())
    try:
        yield lambda: board.url if board.is_reachable else None
    finally:
        task.cancel()
        await asyncio.wait([task])


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_trial_address_is_followed_through_every_trouble(stand_ins, caplog, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    noted = stand_ins.folder / keeper.ADDRESS_FILE
    async with keeping("cloudflare", stand_ins.folder) as address:
        await until(lambda: "cloudflared is not installed" in caplog.text)
        stand_ins.install("cloudflared")
        await until(address)
        assert address() == noted.read_text() == "https://trial-1.trycloudflare.test/"
        assert caplog.text.count("is not installed") == 1

        stand_ins.set(is_connected=False)
        await until(lambda: not address())
        stand_ins.set()
        await until(address)
        assert len(stand_ins.runs) == 1

        stand_ins.crash()
        await until(lambda: address() == "https://trial-2.trycloudflare.test/")

        stand_ins.set(is_connected=False, is_refused=True)
        with monkeypatch.context() as patch:
            patch.setattr(keeper, "PATIENCE_SECONDS", 0)
            await until(lambda: "could not connect, and will be restarted" in caplog.text)
        await until(lambda: "failed to request quick Tunnel" in caplog.text)
        stand_ins.set()
        await until(address)
    await until(lambda: not any(run.is_alive for run in stand_ins.runs))  # A kill takes a moment.
    assert not noted.exists()
    assert {run.port for run in stand_ins.runs} == {1234}
    assert "DISCORD_TOKEN" not in stand_ins.runs[0].variables


async def test_a_host_is_led_through_each_step_of_tailscale(stand_ins, caplog, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    stand_ins.install("tailscale")
    steps = [
        ({"backend": None}, "systemctl enable --now tailscaled"),
        ({"backend": "NeedsLogin"}, "sudo tailscale up"),
        ({"backend": "NeedsMachineAuth"}, "to be approved"),
        ({"is_allowed": False}, "allow Funnel, once, at https://login.tailscale.com/f/funnel?node"),
        ({"is_operator": False}, "sudo tailscale set --operator=$USER"),
    ]
    stand_ins.set(**steps[0][0])
    async with keeping("tailscale", stand_ins.folder) as address:
        for state, advice in steps:
            stand_ins.set(**state)
            await until(lambda advice=advice: advice in caplog.text)
            assert address() is None
        stand_ins.set()
        await until(lambda: address() == "https://attic.tail0.test/")
        for trouble in ({"is_connected": False}, {"name": "cellar"}):
            stand_ins.set()
            await until(address)
            stand_ins.set(**trouble)
            await until(lambda: not address())
        stand_ins.crash()
        await until(lambda: address() == "https://cellar.tail0.test/")
    await until(lambda: not any(run.is_alive for run in stand_ins.runs))  # A kill takes a moment.


async def test_a_program_for_another_system_is_named(stand_ins, caplog):
    os.close(os.open("cloudflared", os.O_CREAT, 0o755))
    async with keeping("cloudflare", stand_ins.folder):
        await until(lambda: "cloudflared cannot be run: Exec format error" in caplog.text)


@pytest.mark.parametrize(
    ("system", "cloudflare", "tailscale"),
    [
        ("linux", "cloudflared-linux-", "download/linux"),
        ("darwin", "brew install", "download/mac"),
        ("win32", "winget install", "download/windows"),
    ],
)
def test_the_way_to_install_suits_the_system(stand_ins, monkeypatch, system, cloudflare, tailscale):
    tunnels = {TUNNELS["cloudflare"](): cloudflare, TUNNELS["tailscale"](): tailscale}
    monkeypatch.setattr(sys, "platform", system)
    for tunnel, words in tunnels.items():
        assert words in tunnel.how_to_install()
