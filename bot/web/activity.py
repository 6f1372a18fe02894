"""Signing in from a Discord Activity. The page sends a code, and Discord says whose it is."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

import aiohttp

from seabattle.language import phrase
from seabattle.members import passes
from seabattle.model import Member, Place
from seabattle.model.passes import Pass
from seabattle.runtime.context import Context
from seabattle.runtime.rates import Bucket

from ..words.names import clean_name

log = logging.getLogger(__name__)

SESSION_LIFE = timedelta(days=1)
"""Shorter than a link's session, since the page keeps the token only until it is closed."""
SIGN_INS_A_SECOND, BURST = 5, 100
_TIMEOUT = aiohttp.ClientTimeout(total=10)


class Application(NamedTuple):
    """The bot's application, as Discord knows it."""

    id: int
    api: str
    """The address of Discord's API."""
    token: str
    client_secret: str

    def __repr__(self) -> str:
        return f"application {self.id}"


class Activity:
    def __init__(self, context: Context, application: Callable[[], Application]) -> None:
        self._context, self._application = context, application
        self._rate = Bucket(SIGN_INS_A_SECOND, BURST)

    async def sign_in(self, code: str, instance: str, language: str) -> tuple[str, Pass]:
        """Swap a code from Discord for a session. Raises `SignedOut` if that cannot be done."""
        failed = passes.SignedOut(
            phrase("Discord didn't sign you in. Use the link in the channel instead.")
        )
        if self._rate.wait_for(1, now := time.monotonic()):
            raise failed
        self._rate.spend(1, now)
        try:
            async with aiohttp.ClientSession(timeout=_TIMEOUT, raise_for_status=True) as http:
                user = await self._user_of(http, code)
                held = await passes.latest_link(self._context, int(user["id"]))
                if held is None:  # It was opened from Discord's own launcher.
                    name = clean_name(user.get("global_name") or user["username"])
                    member = Member(int(user["id"]), name)
                    place = await self._place_of(http, instance, member.id)
                    held = Pass(
                        member, place, user.get("locale", language), "", self._context.now()
                    )
        except (aiohttp.ClientError, TimeoutError) as error:
            # The error's own text could quote a header.
            log.warning("An Activity's sign-in failed: %s", getattr(error, "status", type(error)))
            raise failed from None
        return await passes.new_session(self._context, held, SESSION_LIFE), held

    async def _user_of(self, http: aiohttp.ClientSession, code: str) -> Any:
        app = self._application()
        form = {"client_id": str(app.id), "client_secret": app.client_secret, "code": code}
        form["grant_type"] = "authorization_code"
        async with http.post(f"{app.api}/oauth2/token", data=form) as answer:
            bearer = {"Authorization": f"Bearer {(await answer.json())['access_token']}"}
        async with http.get(f"{app.api}/users/@me", headers=bearer) as answer:
            return await answer.json()

    async def _place_of(self, http: aiohttp.ClientSession, instance: str, user_id: int) -> Place:
        """The server channel that an Activity is running in, if the member is really there."""
        app = self._application()
        url = f"{app.api}/applications/{app.id}/activity-instances/{instance}"
        for wait in (0, 0.5, 1):  # Discord can take a moment to list a new instance.
            await asyncio.sleep(wait)
            headers = {"Authorization": f"Bot {app.token}"}
            async with http.get(url, headers=headers, raise_for_status=False) as answer:
                if answer.status not in (200, 404):
                    break
                found = await answer.json()
            if str(user_id) in found.get("users", ()):
                where = found["location"]
                guild_id = int(where.get("guild_id") or 0)
                is_ours = guild_id in (self._context.venue.server_ids() or ())
                return Place(guild_id, int(where["channel_id"])) if is_ours else passes.NOWHERE
        return passes.NOWHERE
