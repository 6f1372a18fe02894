"""Setup's questions about the touch board's public address."""

import socket
from contextlib import suppress

import click
from yarl import URL

from ...runtime.settings import BadSetting, Settings, load_settings
from ...runtime.tunnels import TUNNELS
from ...runtime.tunnels.tunnel import TunnelProblem
from ..running import run_async
from .prompts import complain, say

WEB_NAMES = _TUNNEL, _URL, _PORT, _HOST = tuple(
    f"SEABATTLE_WEB_{name}" for name in ("TUNNEL", "URL", "PORT", "HOST")
)
_OWN, _NONE = "own", "none"
_WAYS = {
    "cloudflare": (
        "A trial address, with no account. Cloudflare carries the traffic, and can read it. The "
        "address changes at each start, which ends open invitations, and it cannot serve the "
        "Activity."
    ),
    "tailscale": (
        "A lasting address, with a free Tailscale account. Tailscale carries the traffic, "
        "encrypted as far as this computer."
    ),
    _OWN: "An address of your own. Your own proxy or hosting platform carries the traffic.",
    _NONE: "None. Nothing is opened, and members play with Discord's buttons.",
}


def ask_for_address() -> dict[str, str]:
    """Return each web setting that is to change, with an empty value for one that is to go."""
    now = _settings_now()
    say(
        "The touch board is the game as a web page, for phones. It needs an address that anyone "
        "on the internet can reach. Only that page is opened, and members sign in from Discord.\n"
    )
    ways = list(_WAYS)
    for number, text in enumerate(_WAYS.values(), 1):
        say(f"  {number}  {text}", indent="     ")
    default = ways.index(now.web_tunnel or (_OWN if now.web_url else _NONE)) + 1
    while True:
        way = ways[click.prompt("\nWhich", default, type=click.IntRange(1, len(ways))) - 1]
        if way == _OWN:
            return {_TUNNEL: "", **_ask_for_own(now)}
        if way == _NONE:
            return dict.fromkeys(WEB_NAMES, "")
        try:
            run_async(TUNNELS[way]().check())
        except TunnelProblem as problem:
            complain(problem)
            say("Do that in another window and choose it again, or choose another for now.")
            continue
        if way == "tailscale":
            say("At the first start, the bot may show a link at which to allow Tailscale Funnel.")
        port = now.web_port if now.web_tunnel else None  # A proxy's port is no use to a tunnel.
        return dict.fromkeys(WEB_NAMES, "") | {_TUNNEL: way, _PORT: str(port or "")}


def _settings_now() -> Settings:
    with suppress(BadSetting):
        return load_settings(DISCORD_TOKEN="")
    return _with_only()


def _with_only(**web: str) -> Settings:
    return load_settings(DISCORD_TOKEN="", **dict.fromkeys(WEB_NAMES, "") | web)


def _ask_for_own(now: Settings) -> dict[str, str]:
    url = click.prompt("The address that members will open", now.web_url, value_proc=_read_url)
    if URL(url).scheme == "http":
        say("Without HTTPS, anyone on the way can take over a member's session.", "yellow")
    was_own = now.web_url and not now.web_tunnel
    host, usual = (now if was_own else _with_only(**{_URL: url})).where_to_listen()
    while True:
        port = click.prompt("The port that it leads to", usual, type=click.IntRange(1, 65535))
        if _is_free(port):
            break
        complain(f"Port {port} is in use, or not open to this user. Choose another.")
        if was_own and port == usual and click.confirm("Or is this bot using it now?"):
            break
    is_open = click.confirm(
        "Let other computers connect to that port? A proxy on this one does not need that.",
        default=host != "127.0.0.1",
    )
    open_host = "0.0.0.0" if host == "127.0.0.1" else host
    return {_URL: url, _PORT: str(port), _HOST: open_host if is_open else ""}


def _read_url(typed: str) -> str:
    with suppress(BadSetting):
        address = typed if "://" in typed else f"https://{typed.strip()}"
        if url := _with_only(**{_URL: address}).web_url:
            return url
    raise click.UsageError("Write only the address, as https://sea.example.org")


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False
