"""Every use of discord.py beyond its documented interface, each with its reason.

`pyproject.toml` holds it to one minor version, and `tests/bot/delivery` tests each of these.
"""

from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket


class UnstoredView(discord.ui.View):
    """Rows of components to send, which discord.py neither stores nor dispatches.

    Clicks are routed by their ids instead. Stored views leak, go dead on a restart, and
    unregister dynamic items for the whole bot when they time out. Handing over finished
    rows also saves building an object for every button of every turn.
    """

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def use_addresses(api_base: str | None, gateway_url: str | None) -> None:
    """There is no setting for these. They are kept on classes, so this holds for the process."""
    if api_base:
        discord.http.Route.BASE = api_base.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def api_host() -> str | None:
    return yarl.URL(discord.http.Route.BASE).host


async def advised_shard_count(client: discord.Client) -> int:
    """Left to ask for this itself, discord.py would take the gateway's address from the answer."""
    return (await client.http.get_bot_gateway())[0]


def silence_voice_warnings() -> None:
    """It warns at every start that voice libraries are missing. The bot uses no voice."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
