"""The command line, and `run.py` in front of it."""

import os
import re
import signal
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from seabattle.hosting.backups import dated_file
from tests.support.samples.make_sample import unpack
from tests.support.samples.restoring import LATEST, NOW


def test_a_backup_into_a_folder_works_every_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"SEABATTLE_DATA_DIR": str(tmp_path)})
    unpack(LATEST, tmp_path / "seabattle.sqlite3")
    for to in ("kept/", "kept/", "kept", "named"):
        assert CliRunner().invoke(main, ["backup", to]).exit_code == 0
    names = [path.name for path in Path("kept").iterdir()]
    assert len(names) == 3
    assert Path("named").is_file()
    assert all(re.fullmatch(r"seabattle-\d{8}-\d{6}(_\d)?\.sqlite3", name) for name in names)
    assert "already exists" in CliRunner().invoke(main, ["backup", "named"]).output
    assert "cannot be made" in CliRunner().invoke(main, ["backup", "named/"]).output


def test_dated_names_sort_in_the_order_that_they_were_made(tmp_path):
    made = []
    for when in (NOW, NOW, NOW + timedelta(seconds=1)):
        made.append(dated_file(tmp_path, when))
        made[-1].touch(exist_ok=False)
    assert made == sorted(made)
    assert made[0].name == "seabattle-20260101-010000.sqlite3"


AS_ON_WINDOWS = """
import run, sys, types
run.os, run.PYTHON = types.SimpleNamespace(name="nt"), sys.executable
run.become("-uc", sys.argv[1])
"""
SLOW_TO_STOP = """
import signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
print("ready")
signal.sigwait([signal.SIGINT])
print("winding down")
sys.exit(int(input()))
"""


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C would reach the tests too")
def test_where_run_py_must_wait_for_the_bot_ctrl_c_lets_it_wind_down():
    with subprocess.Popen(
        [sys.executable, "-c", AS_ON_WINDOWS, SLOW_TO_STOP],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as launcher:
        assert launcher.stdout.readline() == "ready\n"
        os.killpg(launcher.pid, signal.SIGINT)
        assert launcher.stdout.readline() == "winding down\n"
        launcher.communicate("7\n", timeout=20)
    assert launcher.returncode == 7
