"""The requests to Discord that sign a member in to the Activity, paced like all others."""

import asyncio
import time
from http import HTTPStatus
from typing import Any

import aiohttp
from discord.http import Route
from pydantic import SecretStr

from seabattle.members.passes import NOWHERE
from seabattle.model import Member, Place

from ..delivery.failures import Undelivered
from ..interactions.app import App
from ..web.activity import Account
from ..words.names import clean_name

_TIMEOUT_SECONDS = 8
_LONGEST_WAIT = 3
"""A sign-in waits this many seconds for a rate limit. If the limit is longer, it fails."""
_PAUSE_SECONDS = 60
_INSTANCE = "/applications/{application}/activity-instances/{instance}"


class DiscordApplication:
    def __init__(self, app: App, client_secret: SecretStr | None) -> None:
        self._app, self._client_secret = app, client_secret or SecretStr("")
        self._paused_until = 0.0

    @property
    def id(self) -> int:
        """The application's id, which is 0 until the bot has logged in."""
        return self._app.client.application_id or 0

    async def account_of(self, code: str) -> Account:
        form = {"client_id": str(self.id), "client_secret": self._client_secret.get_secret_value()}
        form |= {"grant_type": "authorization_code", "code": code}
        grant = await self._oauth("POST", "/oauth2/token", {}, form)
        bearer = {"Authorization": f"Bearer {grant['access_token']}"}
        user = await self._oauth("GET", "/users/@me", bearer)
        return Account(_member(user), user.get("locale"))

    async def place_of(self, instance: str, user_id: int) -> Place | None:
        for wait in (0, 0.5, 1):  # Discord can take a moment to list a new instance.
            await asyncio.sleep(wait)
            found = await self._find(
                Route("GET", _INSTANCE, application=self.id, instance=instance)
            )
            if found and str(user_id) in found["users"]:
                where = found["location"]
                return Place(int(where.get("guild_id") or 0), int(where["channel_id"]))
        return None

    async def member_of(self, guild_id: int, user_id: int) -> Member | None:
        path = "/guilds/{guild_id}/members/{member_id}"
        found = await self._find(Route("GET", path, guild_id=guild_id, member_id=user_id))
        return _member(found["user"], found.get("nick")) if found else None

    async def _find(self, route: Route) -> Any:
        """Make a request with the bot's token. Returns None for what the bot cannot see."""
        http = self._app.client.http
        try:
            return await self._app.requests.make(
                NOWHERE, lambda: http.request(route), _TIMEOUT_SECONDS
            )
        except Undelivered as failure:
            if failure.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                return None
            raise

    async def _oauth(
        self, method: str, path: str, headers: dict[str, str], form: dict[str, str] | None = None
    ) -> Any:
        """Make a request without the bot's token, which discord.py would always send."""
        headers = headers | {"User-Agent": self._app.client.http.user_agent}
        timeout = aiohttp.ClientTimeout(_TIMEOUT_SECONDS)

        async def send() -> tuple[int, Any]:
            async with aiohttp.request(
                method, Route.BASE + path, headers=headers, data=form, timeout=timeout
            ) as answer:
                # Discord counts these against the bot's address, and anyone can cause a request.
                if answer.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.UNAUTHORIZED):
                    pause = float(answer.headers.get("Retry-After", _PAUSE_SECONDS))
                    self._paused_until = time.monotonic() + pause
                return answer.status, await answer.json() if answer.ok else None

        for _attempt in range(2):
            if (wait := self._paused_until - time.monotonic()) > _LONGEST_WAIT:
                raise Undelivered("Discord has refused a sign-in lately")
            await asyncio.sleep(max(wait, 0))
            status, body = await self._app.requests.make(NOWHERE, send, _TIMEOUT_SECONDS)
            if status != HTTPStatus.TOO_MANY_REQUESTS:
                break
        if body is None:
            raise Undelivered(f"Discord answered {status}", status=status)
        return body


def _member(user: dict[str, Any], nickname: str | None = None) -> Member:
    name = nickname or user.get("global_name") or user["username"]
    return Member(int(user["id"]), clean_name(name))
