"""Every way a request to Discord can fail, as one exception."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

PATIENCE_SECONDS = 30
"""Outlasts discord.py's own retries. Without it a dead connection holds a game for 5 minutes."""


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_OLD_EDITS = 30046
    ALREADY_ANSWERED = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


class Undelivered(Exception):
    """Its text is safe to log, unlike some causes, whose URLs hold interaction tokens."""

    def __init__(self, text: str, code: int = 0, *, lasting: bool = False) -> None:
        super().__init__(text)
        self.code = code
        self.lasting = lasting
        """Whether the same request would be refused again."""


@asynccontextmanager
async def delivering() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except discord.HTTPException as error:
        passing = (
            error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
            or error.status == HTTPStatus.TOO_MANY_REQUESTS
            or error.code == Code.TOO_MANY_OLD_EDITS
        )
        text = f"Discord answered {error.status}, code {error.code}"
        raise Undelivered(text, error.code, lasting=not passing) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Undelivered(f"the connection failed ({type(error).__name__})") from None
