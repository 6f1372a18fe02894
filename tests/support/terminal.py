"""A program in a real terminal, for a test to read and type into."""

import asyncio
import os
import pty
import re
import termios
from contextlib import suppress

CTRL_C = "\x03"
_CURSOR_SWITCHES = re.compile(r"\x1b\[\?25[hl]")
"""Wine hides and shows the cursor round every write, and a hidden prompt is a write a letter."""
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Terminal:
    """Entering the context starts the program, and leaving it kills one that still runs."""

    def __init__(self, command, folder, env):
        self._command, self._folder, self._env = command, folder, env
        self._output, self._read_up_to = b"", 0

    async def __aenter__(self):
        self._keys, screen = pty.openpty()
        termios.tcsetwinsize(screen, (50, 300))
        name = os.ttyname(screen)
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._env,
            stdin=screen,
            stdout=screen,
            stderr=screen,
            start_new_session=True,
            # The first terminal that a new session opens is the one whose Ctrl+C it gets.
            preexec_fn=lambda: os.close(os.open(name, os.O_RDWR)),
        )
        self._screen = screen
        asyncio.get_running_loop().add_reader(self._keys, self._read)
        return self

    async def __aexit__(self, *_):
        asyncio.get_running_loop().remove_reader(self._keys)
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()
        os.close(self._keys)
        os.close(self._screen)

    @property
    def text(self):
        """All that it has shown, with each run of white space as one space."""
        shown = _CURSOR_SWITCHES.sub("", self._output.decode(errors="replace"))
        return " ".join(_ESCAPES.sub(" ", shown).split())

    async def expect(self, pattern, timeout=60):
        """Wait for a pattern to be shown after the last one, and return its match."""
        loop = asyncio.get_running_loop()
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout) as limit:
                while not (found := re.compile(pattern).search(self.text, self._read_up_to)):
                    if self._process.returncode is not None and limit.when() > loop.time() + 1:
                        limit.reschedule(loop.time() + 1)  # Its last words may yet be on their way.
                    await asyncio.sleep(0.02)
                self._read_up_to = found.end()
                return found
        raise AssertionError(f"{pattern!r} was not shown after:\n{self.text}")

    async def answer(self, prompt, keys="", timeout=60):
        await self.expect(prompt, timeout)
        os.write(self._keys, (keys if keys == CTRL_C else f"{keys}\r").encode())

    async def status(self, timeout=60):
        return await asyncio.wait_for(self._process.wait(), timeout)

    def _read(self):
        self._output += os.read(self._keys, 65536)
