"""The lasting address: Tailscale Funnel, which needs a free account."""

import asyncio
import json
import re
import subprocess
import sys
from typing import Any

from .tunnel import Tunnel, TunnelProblem

_DOWNLOAD = "https://tailscale.com/download"
_SERVING = "Available on the internet"
_TIMEOUT_SECONDS = 10


class Tailscale(Tunnel):
    program = "tailscale"
    is_lasting = True
    usual_folders = (r"%ProgramFiles%\Tailscale", "/Applications/Tailscale.app/Contents/MacOS")

    def how_to_install(self) -> str:
        system = {"win32": "windows", "darwin": "mac"}.get(sys.platform, "linux")
        return f"Get it from {_DOWNLOAD}/{system} and sign in: {_how_to_sign_in()}"

    async def check(self) -> None:
        await self._own_machine()

    def arguments(self, port: int) -> list[str]:
        return ["funnel", str(port)]

    async def hostname(self, output: str) -> str | None:
        if _SERVING not in output:
            if link := re.search(r"https://login\.tailscale\.com/\S+", output):
                raise TunnelProblem(f"Tailscale needs you to allow Funnel, once, at {link[0]}")
            return None
        machine = await self._own_machine()
        name = str(machine["DNSName"]).removesuffix(".")
        # If the machine has been renamed, the program serves its old name until it is restarted.
        return name if machine["Online"] and f"https://{name}/" in output else None

    async def _own_machine(self) -> Any:
        """What Tailscale knows of this machine. Raises `TunnelProblem` unless it is signed in."""
        command = [self.executable(), "status", "--json", "--peers=false"]
        try:
            printed = await asyncio.to_thread(
                subprocess.check_output,
                command,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_TIMEOUT_SECONDS,
            )
            status = json.loads(printed)
        except (subprocess.SubprocessError, OSError, ValueError):
            is_linux = sys.platform == "linux"
            start = "Run `sudo systemctl enable --now tailscaled`." if is_linux else "Open its app."
            raise TunnelProblem(f"Tailscale is installed, but not running. {start}") from None
        if status["BackendState"] == "NeedsMachineAuth":
            raise TunnelProblem(
                "Tailscale is waiting for this machine to be approved, at "
                "https://login.tailscale.com/admin/machines"
            )
        if status["BackendState"] not in ("Running", "Starting"):
            raise TunnelProblem(f"Tailscale is signed out or switched off: {_how_to_sign_in()}")
        return status["Self"]


def _how_to_sign_in() -> str:
    if sys.platform == "linux":
        return "run `sudo tailscale up --operator=$USER`."
    return "open the Tailscale app, and log in or connect."
