"""Calls into discord.py beyond its documented interface, each with its reason.

`pyproject.toml` holds it to one minor version, and `tests/delivery` tests each of these.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import discord
import yarl
from discord.app_commands import Namespace
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_ENTRY_POINT = 4
"""The type of the command that Discord adds to an application that has Activities switched on."""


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


async def update_message(interaction: discord.Interaction[Any], **payload: Any) -> bool:
    """Like `response.edit_message`, but without having the message sent back. Returns True.

    discord.py always asks for the message and parses it, which is a tenth of a shot's work.
    """
    kind, http = discord.InteractionResponseType.message_update, interaction.client.http
    params = interaction_message_response_params(type=kind.value, **payload)
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        session=interaction._session,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
        payload=params.payload,
        multipart=params.multipart,
        files=params.files,
    )
    return True


def drop_response(interaction: discord.Interaction[Any]) -> None:
    """Remove an answered interaction's cached `response`, so that it can be freed promptly.

    The two refer to each other, so otherwise they would wait for a full garbage collection, along
    with the whole clicked message.
    """
    with suppress(AttributeError):
        del cast(Any, interaction)._cs_response


def use_addresses(api_base: str | None, gateway_url: str | None) -> None:
    """Point discord.py at other addresses, for the whole process. It has no setting for this."""
    if api_base:
        discord.http.Route.BASE = api_base.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def api_host() -> str | None:
    return yarl.URL(discord.http.Route.BASE).host


async def advised_shard_count(client: discord.Client) -> int:
    """Ask how many shards to run. If discord.py asked, it would drop our gateway address."""
    return (await client.http.get_bot_gateway())[0]


def silence_voice_warnings() -> None:
    """Stop discord.py warning at each start about voice libraries, which the bot does not use."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def overwrite_commands(
    client: discord.Client, guild_id: int | None, commands: list[dict[str, Any]]
) -> None:
    """Register commands, and keep all the application's others exactly as Discord has them.

    `CommandTree.sync` would erase those. It cannot describe an Activity's Entry Point command
    either, and discord.py fetches commands without their translations.
    """
    present = await _registered_commands(client, guild_id)
    ours = {(one["type"], one["name"]) for one in commands}
    others = [one for one in present if (one["type"], one["name"]) not in ours]
    await client.http.request(
        Route("PUT", _commands_path(client, guild_id)), json=commands + others
    )


@contextmanager
def keeping_entry_point(client: discord.Client) -> Iterator[None]:
    """Have `CommandTree.sync` keep an Activity's Entry Point command, until the block ends.

    Discord refuses a whole sync that leaves that command out, and a tree cannot hold it.
    """
    http: Any = client.http
    overwrite = http.bulk_upsert_global_commands

    async def overwrite_all_but_it(application_id: int, payload: list[dict[str, Any]]) -> Any:
        if not any(one.get("type") == _ENTRY_POINT for one in payload):
            present = await _registered_commands(client, None)
            payload = payload + [one for one in present if one["type"] == _ENTRY_POINT]
        return await overwrite(application_id, payload=payload)

    http.bulk_upsert_global_commands = overwrite_all_but_it
    try:
        yield
    finally:
        http.bulk_upsert_global_commands = overwrite


async def _registered_commands(
    client: discord.Client, guild_id: int | None
) -> list[dict[str, Any]]:
    route = Route("GET", _commands_path(client, guild_id))
    return list(await client.http.request(route, params={"with_localizations": "true"}))


def _commands_path(client: discord.Client, guild_id: int | None) -> str:
    scope = f"/guilds/{guild_id}" if guild_id else ""
    return f"/applications/{client.application_id}{scope}/commands"


def chosen_user(interaction: discord.Interaction[Any]) -> discord.User | discord.Member | None:
    """Whoever was picked in a menu of members. discord.py reads that only for a stored view."""
    resolved = cast(Any, interaction.data or {}).get("resolved", {})
    found = Namespace._get_resolved_items(interaction, resolved).values()
    return next((one for one in found if isinstance(one, discord.User | discord.Member)), None)
