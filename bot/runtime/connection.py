"""Setting Discord's addresses, and explaining a failure to connect to them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from ..delivery import discord_internals
from .settings import BadSetting, Settings, command_line

PORTAL = "https://discord.com/developers/applications"

_BAD_TOKEN_CLOSE = 4004
_LOGIN_SECONDS = 30


class TokenRejected(BadSetting):
    def __init__(self) -> None:
        super().__init__(
            f"Discord rejected DISCORD_TOKEN. At {PORTAL}, open your application's Bot page and "
            f"use Reset Token. Then give the new one to {command_line('setup')}."
        )


def use_configured_addresses(settings: Settings) -> None:
    discord_internals.use_addresses(settings.api_base, settings.gateway_url)


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """A client for requests only, which works beside a running bot. Failures are explained."""
    token = settings.require_token()
    use_configured_addresses(settings)
    discord_internals.silence_voice_warnings()
    with explain_failures(settings):
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), _LOGIN_SECONDS)
            yield client


@contextmanager
def explain_failures(settings: Settings) -> Iterator[None]:
    """Turn a failure to log in or connect into one line for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN_CLOSE:
            raise TokenRejected from None
        raise BadSetting(
            f"Discord closed the gateway for good, with code {closed.code}. "
            "Codes 4010 and 4011 mean that SEABATTLE_SHARD_COUNT is wrong."
        ) from None
    except discord.HTTPException as error:
        if settings.dev_guild_id and isinstance(error, discord.Forbidden | discord.NotFound):
            raise BadSetting(
                "SEABATTLE_DEV_GUILD_ID names a server that the bot is not in. "
                "Invite it there, or leave that setting out."
            ) from None
        raise BadSetting(
            f"Discord answered {error.status}, code {error.code}. Try later."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "no reason given")
        raise BadSetting(
            f"The certificate of {error.host} cannot be verified: {reason}. With python.org's "
            'Python on macOS, run its "Install Certificates.command". Elsewhere, install the '
            "ca-certificates package and check the date. Behind a proxy that inspects traffic, "
            "set SSL_CERT_FILE in the environment to the proxy's CA certificate."
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError):
        where = discord_internals.api_host()
        raise BadSetting(f"Discord cannot be reached at {where}. Check the network.") from None
