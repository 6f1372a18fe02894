"""One run of a tunnel's program.

It uses threads, since the event loop that PostgreSQL needs on Windows can start no process.
"""

import asyncio
import os
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Self

_GUARD = Path(__file__).with_name("guard.py")
_KEPT_LINES = 50
_STOP_SECONDS = 1


class Program:
    """A child process that runs until the `async with` block ends, or this process does."""

    def __init__(self, command: list[str]) -> None:
        ours = ("DISCORD_", "SEABATTLE_")
        self._process = subprocess.Popen(
            [sys.executable, "-I", _GUARD, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={name: value for name, value in os.environ.items() if not name.startswith(ours)},
            # In a group of its own it gets no Ctrl+C, and so outlasts the bot's last answers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lines: deque[str] = deque(maxlen=_KEPT_LINES)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(self._process.wait, _STOP_SECONDS)
        await asyncio.to_thread(self._reader.join, _STOP_SECONDS)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def lines(self) -> list[str]:
        """The last lines that it has printed."""
        return list(self._lines.copy())

    def _read(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            for line in output:
                if text := line.decode(errors="replace").strip():
                    self._lines.append(text)
