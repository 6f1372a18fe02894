"""The trial address: a quick tunnel of Cloudflare's, which needs no account."""

import os
import platform
import sys

import aiohttp

from ..ports import free_port
from .tunnel import Tunnel

_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest"
_BUILDS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "armv6l": "arm", "i686": "386"}
_TIMEOUT = aiohttp.ClientTimeout(5)


class Cloudflare(Tunnel):
    program = "cloudflared"
    is_lasting = False
    usual_folders = (
        r"%ProgramFiles(x86)%\cloudflared",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
        "/opt/homebrew/bin",
    )

    def __init__(self) -> None:
        self._metrics = f"127.0.0.1:{free_port()}"
        """Where the program answers questions about itself."""

    def how_to_install(self) -> str:
        if sys.platform == "win32":
            return "Run `winget install --id Cloudflare.cloudflared`."
        if sys.platform == "darwin":
            return f"Run `brew install cloudflared`, or get it from {_RELEASES}"
        build = f"cloudflared-linux-{_BUILDS.get(platform.machine(), platform.machine())}"
        return (
            f"Get {build} from {_RELEASES} into this folder, and run "
            f"`chmod +x {build} && mv {build} cloudflared`."
        )

    def arguments(self, port: int) -> list[str]:
        return [
            "tunnel",
            # The rules in a host's own config.yml would take the place of --url.
            *("--config", os.devnull),
            "--no-autoupdate",
            *("--metrics", self._metrics),
            *("--url", f"http://127.0.0.1:{port}"),
        ]

    async def hostname(self, output: str) -> str | None:
        try:
            async with aiohttp.ClientSession(
                f"http://{self._metrics}", timeout=_TIMEOUT, raise_for_status=True
            ) as http:
                await http.get("/ready")  # It answers 503 unless it is connected.
                answer = await http.get("/quicktunnel")
                return str((await answer.json(content_type=None))["hostname"]) or None
        except (aiohttp.ClientError, TimeoutError):
            return None
