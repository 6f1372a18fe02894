"""Stand-ins for `cloudflared` and `tailscale`, which open nothing to the world.

Each takes the arguments, prints the lines and gives the answers that the real one's source does. A
test steers them through `state.json`, and each run adds a line to `runs.txt`.
"""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).parent


class Run(NamedTuple):
    pid: int
    port: int
    variables: list[str]

    @property
    def is_alive(self):
        try:
            return psutil.Process(self.pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False


class StandIns:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "runs.txt").touch()
        self.set()

    @property
    def env(self):
        """Variables under which no real tunnel's program is on the PATH."""
        return {"PATH": str(self.folder), "STAND_IN_FOLDER": str(self.folder)}

    @property
    def runs(self):
        lines = (self.folder / "runs.txt").read_text().splitlines()
        return [Run(*json.loads(line)) for line in lines]

    def install(self, name):
        (draft := self.folder / "draft").write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -I -S "{HERE / "programs.py"}" {name} "$@"\n'
        )
        draft.chmod(0o755)
        draft.replace(self.folder / name)

    def set(self, **state):
        (draft := self.folder / "draft").write_text(json.dumps(state))
        draft.replace(self.folder / "state.json")

    def crash(self):
        os.kill(self.runs[-1].pid, 9)
