"""The bot as a real process, pointed at a loopback Discord."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

from aiohttp.test_utils import unused_port

from tests.support.loopback.forking import Forked

PROJECT = Path(__file__).resolve().parents[3]
FROM_SCRATCH = [sys.executable, "-m", "bot", "run"]


class BotProcess:
    """Entering the context does not start the bot; leaving it kills one that still runs.

    It can be started again after it ends, and `log` holds the output of all its runs.
    With no `command` it is forked, which is quicker than starting `FROM_SCRATCH`, and any Python
    put in `prelude` then runs in it first. A None in `env` leaves that setting out.
    """

    def __init__(self, discord, data_dir, env=None, command=None):
        self.discord, self.data_dir, self.env = discord, Path(data_dir), dict(env or {})
        self.command, self.prelude = command, ""
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self._log_path, self._process = self.data_dir / f"bot-{os.urandom(4).hex()}.log", None
        self._log_path.touch()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        return self._log_from(0)

    async def start(self, timeout=60):
        if self.running:
            raise RuntimeError("the bot is already running")
        earlier = self._log_path.stat().st_size
        self._process = await self._launch()

        def ready():
            return "Ready" in self._log_from(earlier)

        with contextlib.suppress(TimeoutError):
            await self.discord.until(lambda: ready() or not self.running, timeout)
        if not ready():
            how = "timed out" if self.running else f"exited with {self._process.returncode}"
            await self.kill()
            raise RuntimeError(f"the bot {how} before it was ready:\n{self._log_from(earlier)}")
        return self

    async def kill(self):
        if self.running:
            await self._end(signal.SIGKILL, None)

    async def stop(self, timeout=20):
        return await self._end(signal.SIGTERM, timeout)

    def _log_from(self, offset):
        with self._log_path.open(encoding="utf-8", errors="replace") as log:
            log.seek(offset)
            return log.read()

    async def _launch(self):
        if not self.command:
            return Forked(["run"], self.data_dir, self.environment(), self._log_path, self.prelude)
        with self._log_path.open("ab") as output:
            return await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.data_dir,
                env=self.environment(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    async def _end(self, how, timeout):
        # Process.send_signal() may reap a child that has just exited, losing its exit code.
        with contextlib.suppress(ProcessLookupError):
            if self.running:
                os.kill(self.pid, how)
        return await asyncio.wait_for(self._process.wait(), timeout)

    def environment(self):
        foreign = ("DISCORD_", "SEABATTLE_", "DATABASE_URL")
        inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(foreign)}
        search_path = filter(None, [str(PROJECT), os.environ.get("PYTHONPATH")])
        settings = {
            **inherited,
            "PYTHONPATH": os.pathsep.join(search_path),
            "PYTHONUNBUFFERED": "1",
            "SEABATTLE_DATA_DIR": str(self.data_dir.resolve()),
            "SEABATTLE_CLICKS_PER_MINUTE": "0",
            "SEABATTLE_SONAR_DAYS": "none",  # Or else a test would depend on the day it is run.
            **self.discord.env,
            **self.env,
        }
        return {name: str(value) for name, value in settings.items() if value is not None}


def serving_the_page():
    """The settings that switch the touch board on."""
    port = unused_port()
    return {"SEABATTLE_WEB_PORT": port, "SEABATTLE_WEB_URL": f"http://127.0.0.1:{port}/"}
