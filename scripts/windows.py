"""Do what a host does on Windows, with Windows' Python under Wine and a loopback Discord.

    python -m scripts.windows FOLDER

It installs with `run.py`, and runs setup, a stand-in tunnel, a game, a backup, a stop by Ctrl+C and
the demo. It needs Wine, mingw-w64's C compiler and micromamba, and keeps about 2 GB in FOLDER.
"""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import aiohttp
import psutil

from tests.support.loopback import LoopbackDiscord
from tests.support.loopback.process import PROJECT
from tests.support.pages import Tab
from tests.support.process.playing import play_a_whole_game
from tests.support.terminal import CTRL_C, Terminal
from tests.support.tunnels import HERE as STAND_IN_SOURCE
from tests.support.tunnels import StandIns

INSTALL_SECONDS = 1200
START_SECONDS = 300

# Wheels that are written in Rust call this, and Wine 8 lacks it.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""
# pip's own launcher makes a real .exe of a stand-in.
MAKE_EXE = """
from pip._vendor.distlib.scripts import ScriptMaker
maker = ScriptMaker(None, ".")
maker.variants = {""}
maker.make("cloudflared = programs:cloudflared")
"""


class Windows:
    """A Wine prefix that has Python, the project and a stand-in for cloudflared."""

    def __init__(self, folder):
        self.prefix = folder / "wine"
        self.drive = self.prefix / "drive_c"
        self.python = self.drive / "Python311" / "python.exe"
        self.project = self.drive / "Морской бой"  # A space, and letters outside the code page.
        self.programs = self.drive / "programs"
        foreign = ("DISCORD_", "SEABATTLE_", "PYTHON")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(foreign)} | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",  # numpy needs the real ucrtbase.
            "WINEPATH": r"C:\programs",
            "STAND_IN_FOLDER": r"C:\programs",
        }

    def prepare(self):
        if not self.python.exists():
            self.prefix.mkdir(parents=True, exist_ok=True)
            self._call("wine", "winecfg", "-v", "win10")
            library = self.drive / "windows/system32/bcryptprimitives.dll"
            compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32"]
            self._call(*compiler, "-o", library, given=RANDOM_BYTES)
            create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge"]
            self._call(*create, "-p", self.python.parent, "python=3.11")
            self._call("wine", self.python, "-m", "ensurepip")
        for name in self._call("git", "ls-files", "-co", "--exclude-standard").splitlines():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, self.project / name)
        (self.project / ".env").unlink(missing_ok=True)
        data = self.drive.glob("users/*/AppData/Local/seabattle")
        for left in (*data, self.programs, self.project / "backups"):
            shutil.rmtree(left, ignore_errors=True)
        StandIns(self.programs)
        self._call("wine", self.python, "-c", MAKE_EXE, folder=self.programs)
        shutil.copy(STAND_IN_SOURCE / "programs.py", self.python.parent / "Lib/site-packages")

    def run(self, *arguments):
        """`py run.py` with these arguments, in a console."""
        return Terminal(["wine", self.python, "run.py", *arguments], self.project, self.env)

    def has_tunnel(self):
        commands = (one.info["cmdline"] or () for one in psutil.process_iter(["cmdline"]))
        return any(r"c:\programs\cloudflared" in " ".join(one).lower() for one in commands)

    def shut_down(self):
        subprocess.run(["wineserver", "-k"], env=self.env)

    def _call(self, *command, given="", folder=PROJECT):
        # Under Wine, Python cannot start if its output goes straight to a file.
        options = {"cwd": folder, "env": self.env, "text": True, "capture_output": True}
        done = subprocess.run(command, input=given, **options)
        if done.returncode:
            sys.exit(f"{command[0]} failed:\n{done.stderr}")
        return done.stdout


async def set_up_and_play(windows, discord):
    async with windows.run("setup") as console:
        await console.answer("Token:", CTRL_C, INSTALL_SECONDS)
        # Wine's Ctrl+C does not end a read of the keyboard, even for a bare input(). A key does.
        await asyncio.sleep(2)
        await console.answer("")
        await console.expect("Nothing was changed")
        assert await console.status() == 1
    print("ok  install, and Ctrl+C at a question")
    async with windows.run("setup") as console:
        await console.answer("Token:", discord.token, START_SECONDS)
        await console.answer(r"Which \[4\]:", "1")
        await console.answer("Start the bot now")
        assert discord.token not in console.text
        print("ok  setup")
        await console.expect("trial-1.trycloudflare.test", START_SECONDS)
        assert windows.has_tunnel()
        await play_a_whole_game(discord)
        print("ok  a tunnel, a game and its review")
        async with windows.run("backup", "backups\\") as other:
            await other.expect("Backed up", START_SECONDS)
            assert await other.status() == 0
        print("ok  a backup beside the running bot")
        await stop(console)
        await console.expect("Stopped")
        assert not windows.has_tunnel()
    (backup,) = (windows.project / "backups").iterdir()
    async with windows.run("restore", f"backups\\{backup.name}", "--replace") as console:
        await console.expect("Restored", START_SECONDS)
    print("ok  a clean stop, and a restore")


async def play_the_demo(windows):
    async with windows.run("demo", "--no-browser") as console:
        simulated = (await console.expect(r"demo is at (\S+) ", START_SECONDS))[1]
        link = (await console.expect(r"touch board: (\S+) "))[1]
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            assert "<html" in await (await http.get(simulated)).text()
        tab = Tab(link.partition("#")[0])
        async with tab.http:
            await tab.follow(link)
            await tab.do("confirm", game=tab.scene["id"], side=0, draft=tab.scene["draft"])
            await tab.fire("A1")
            assert tab.seen
        await stop(console)
    assert not list(windows.drive.glob("users/*/**/seabattle-demo-*"))
    print("ok  the demo, and a shot on its touch board")


async def stop(console):
    await console.answer("", CTRL_C)
    assert await console.status() == 0, console.text
    assert "Traceback" not in console.text, console.text


async def main(windows):
    async with LoopbackDiscord(deadline=30) as discord:
        windows.env |= discord.env | {"DISCORD_TOKEN": ""}
        await set_up_and_play(windows, discord)
        await play_the_demo(windows)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    windows = Windows(Path(sys.argv[1]).resolve())
    try:
        windows.prepare()
        asyncio.run(main(windows))
    finally:
        windows.shut_down()
