"""Running `seabattle` in a copy of a process that has already imported it.

A new Python spends seconds on imports, and the tests start the bot about a hundred times.
"""

import asyncio
import multiprocessing
import os
import runpy
import sys

_SERVER = multiprocessing.get_context("forkserver")


def preload(*modules):
    """Import these too, before the first copy is made.

    Each copy runs the top of the main module again, so a script names what that imports.
    """
    _SERVER.set_forkserver_preload([*modules, "tests.support.loopback.preloaded"])


preload()


class Forked:
    """It has the `pid`, `returncode` and `wait` of an asyncio subprocess.

    `prelude` is Python that runs in it before the command does.
    """

    def __init__(self, arguments, folder, environment, output_path, prelude=""):
        self._process = _SERVER.Process(
            target=_run, args=(arguments, folder, environment, output_path, prelude), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode


def _run(arguments, folder, environment, output_path, prelude):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    output = os.open(output_path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
        stream.reconfigure(line_buffering=True)
    sys.argv[1:] = arguments
    exec(prelude, {})
    runpy.run_module("bot", run_name="__main__")
