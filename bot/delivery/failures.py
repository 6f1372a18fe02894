"""Every way a request to Discord can fail, as one exception."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import TypeVar

import aiohttp
import discord

from seabattle.model import HeldUp
from seabattle.runtime.caches import expiring

from ..screens.screen import Screen

TIMEOUT_SECONDS = 30
"""How long to wait for a request: longer than discord.py's own retries.

Without a limit, a dead connection holds a game for 5 minutes.
"""


class Code(IntEnum):
    """Discord's error codes that a retry would only get again. Any other failure is retried."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_SERVER = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_ROLE = 10011
    UNKNOWN_WEBHOOK = 10015
    ANSWERED_TOO_LATE = 10062
    IS_A_FORUM = 40058
    ALREADY_ANSWERED = 40060
    TOO_MANY_FOLLOW_UPS = 40094
    NO_ACCESS = 50001
    DMS_CLOSED = 50007
    TAKES_NO_MESSAGES = 50008
    NO_PERMISSION = 50013
    TOKEN_EXPIRED = 50027

    THREAD_ARCHIVED = 50083
    NEEDS_TWO_FACTORS = 60003
    NO_SHARED_SERVER = 50278
    HAS_A_THREAD = 160004
    THREAD_LOCKED = 160005
    BLOCKED_BY_AUTOMOD = 200000


BAD_BODY = 50035
UPLOADS_LIMITED = 400001
"""A refusal that passes, and that a message without files gets round meanwhile."""


class Undelivered(HeldUp):
    """A request to Discord failed. Its text is safe to log, unlike URLs that hold a token."""

    def __init__(
        self, text: str, code: int = 0, *, status: int = 0, is_permanent: bool = False
    ) -> None:
        super().__init__(text)
        self.code = code
        self.status = status
        self.is_permanent = is_permanent
        """Whether the same request would be refused again."""
        self.pending_request: asyncio.Future[object] | None = None
        """The request, if it is still running and only the wait for it timed out."""

    @property
    def is_service_failure(self) -> bool:
        """True if Discord or the network failed, so that the member should not lose time by it."""
        return not self.is_permanent or self.code == Code.ANSWERED_TOO_LATE


@asynccontextmanager
async def delivering(timeout: float = TIMEOUT_SECONDS) -> AsyncIterator[None]:
    """Limit the block's time, and turn any failure of a request in it into `Undelivered`."""
    try:
        async with asyncio.timeout(timeout):
            yield
    except discord.HTTPException as error:
        text = f"Discord answered {error.status}, code {error.code}"
        is_permanent = error.code in list(Code)
        raise Undelivered(
            text, error.code, status=error.status, is_permanent=is_permanent
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Undelivered(f"the connection failed ({type(error).__name__})") from None


T = TypeVar("T")

_recent_refusals: MutableMapping[tuple[int | None, int], bool] = expiring(24 * 3600)


def note_refusal(guild_id: int | None, failure: Undelivered) -> None:
    """Remember for a day that a server limits uploads or requires two-factor authentication.

    Only a refused request reveals either, and `/seabattle-admin check` reports them.
    """
    if failure.code in (UPLOADS_LIMITED, Code.NEEDS_TWO_FACTORS):
        _recent_refusals[guild_id, failure.code] = True


def was_refused_lately(guild_id: int, code: int) -> bool:
    return (guild_id, code) in _recent_refusals


async def send_or_drop_files(
    guild_id: int | None, screen: Screen, send: Callable[[Screen], Awaitable[T]]
) -> T:
    """Send a screen, and if the server's uploads are limited, send it again without its files."""
    try:
        return await send(screen)
    except Undelivered as failure:
        if failure.code != UPLOADS_LIMITED or not screen.files:
            raise
        note_refusal(guild_id, failure)
    return await send(screen.without_pictures())
