"""Keeping a tunnel running, and telling the touch board its address."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from seabattle.runtime.touch_board import TouchBoard

from .program import Program
from .tunnel import Tunnel, TunnelProblem

log = logging.getLogger(__name__)

ADDRESS_FILE = "touch-board-address.txt"
"""In the data folder while a tunnel is up, for `doctor` to read."""
POLL_SECONDS = 2.0
PATIENCE_SECONDS = 120.0
"""How long a program may go without an address. One that has lost its tunnel may never exit."""
FIRST_WAIT, LONGEST_WAIT = 1.0, 120.0
"""The pause before a restart. It doubles, since Cloudflare limits how often one may ask."""
_LINES_TO_QUOTE = 3


class TunnelKeeper:
    def __init__(self, kind: type[Tunnel], port: int, board: TouchBoard, data_dir: Path) -> None:
        self._kind, self._port, self._board = kind, port, board
        self._file = data_dir / ADDRESS_FILE
        self._last_problem = ""

    async def run(self) -> None:
        """Start the program, and again whenever it ends, until this is cancelled."""
        self._write_address(None)  # A bot that was killed has left its own.
        wait = FIRST_WAIT
        while True:
            started = time.monotonic()
            try:
                await self._run_once(self._kind())
            except (TunnelProblem, OSError) as problem:
                self._report(str(problem))
            except Exception:
                log.exception("tunnel: fault")
            if time.monotonic() - started > LONGEST_WAIT:
                wait = FIRST_WAIT
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)

    async def _run_once(self, tunnel: Tunnel) -> None:
        await tunnel.check()
        async with Program([tunnel.executable(), *tunnel.arguments(self._port)]) as program:
            try:
                await self._follow(tunnel, program)
            finally:
                self._set_address(None)
            ending = "could not connect" if program.is_running else "stopped"
        await tunnel.hostname("\n".join(program.lines))  # It may have said what the host must do.
        last_words = " ".join(program.lines[-_LINES_TO_QUOTE:]) or "nothing"
        self._report(f"{tunnel.program} {ending}, and will be restarted. It said: {last_words}")

    async def _follow(self, tunnel: Tunnel, program: Program) -> None:
        """Pass on the program's address, until it exits or has had none for too long."""
        connected_at = time.monotonic()
        while program.is_running and time.monotonic() - connected_at < PATIENCE_SECONDS:
            try:
                name = await tunnel.hostname("\n".join(program.lines))
            except TunnelProblem as problem:
                name = None
                self._report(str(problem))
            self._set_address(f"https://{name.lower()}/" if name else None)
            if name:
                connected_at = time.monotonic()
            await asyncio.sleep(POLL_SECONDS)

    def _set_address(self, url: str | None) -> None:
        board = self._board
        if url == (board.url if board.is_reachable else None):
            return
        board.set_address(url)
        if url:
            self._last_problem = ""
            log.info("The touch board is at %s", url)
        else:
            log.info("The touch board's tunnel is closed")
        self._write_address(url)

    def _write_address(self, url: str | None) -> None:
        with suppress(OSError):
            if url:
                self._file.write_text(url, encoding="utf-8")
            else:
                self._file.unlink()

    def _report(self, problem: str) -> None:
        if problem != self._last_problem:
            self._last_problem = problem
            log.warning("The touch board has no address. %s", problem)
