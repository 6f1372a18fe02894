"""Signing in from a Discord Activity. The page sends a code, and Discord says whose it is."""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple, Protocol

from seabattle.language import phrase
from seabattle.members import access, names, passes
from seabattle.model import HeldUp, Member, Place, Subject
from seabattle.model.passes import Pass
from seabattle.model.refusals import NoGame, NotYours
from seabattle.play import watching
from seabattle.runtime.context import Context
from seabattle.runtime.rates import Bucket

from .scenes import MENU

log = logging.getLogger(__name__)

SESSION_LIFE = timedelta(days=1)
"""Shorter than a link's session, since the page keeps the token only until it is closed."""
SIGN_INS_A_SECOND, BURST = 5, 25


class Account(NamedTuple):
    member: Member
    """With the name that they have outside any server."""
    language: str | None


class Application(Protocol):
    """The bot's application, and what Discord can tell it. A failed request raises `HeldUp`."""

    @property
    def id(self) -> int: ...

    async def account_of(self, code: str) -> Account:
        """Whom Discord gave this code to."""

    async def place_of(self, instance: str, user_id: int) -> Place | None:
        """Where an Activity is running, or None unless the member is in it."""

    async def member_of(self, guild_id: int, user_id: int) -> Member | None:
        """A member with their name in a server, or None unless both they and the bot are there."""


class Activity:
    def __init__(self, context: Context, application: Application) -> None:
        self._context, self._application = context, application
        self._rate = Bucket(SIGN_INS_A_SECOND, BURST)

    async def sign_in(self, code: str, instance: str, language: str) -> tuple[str, Pass]:
        """Swap a code from Discord for a session. Raises `SignedOut` if that cannot be done."""
        held = None
        if not self._rate.wait_for(1, now := time.monotonic()):
            self._rate.spend(1, now)
            try:
                account = await self._application.account_of(code)
                held = await passes.launch_of(self._context, instance, account.member.id)
                held = held or await self._join(instance, account, language)
            except HeldUp as failure:
                log.warning("An Activity's sign-in failed: %s", failure)
        if held is None:
            raise passes.SignedOut(
                phrase("Discord didn't sign you in. Use the link in the channel instead.")
            )
        return await passes.new_session(self._context, held, SESSION_LIFE), held

    async def _join(self, instance: str, account: Account, language: str) -> Pass | None:
        """The pass of a member who came by Discord's launcher, or by a friend's Join button."""
        context, member = self._context, account.member
        place = await self._application.place_of(instance, member.id)
        if place is None:
            return None
        home = passes.NOWHERE
        there = place.guild_id and await self._application.member_of(place.guild_id, member.id)
        if there:
            home, member = place, there
            await names.store(context, home, member)
        opens, launch = MENU, await passes.launch_of(context, instance)
        if launch and launch.place == place:
            with suppress(NoGame, NotYours):  # A friend's private game stays private.
                opens = await self._let_in(member, place, Subject.parse(launch.opens))
        return Pass(member, home, account.language or language, opens, context.now())

    async def _let_in(self, member: Member, place: Place, subject: Subject) -> str:
        """Give the access that Open board would have given in that channel."""
        if subject.is_game:
            await watching.look_from(self._context, subject.id, member, place)
        await access.allow(self._context, member.id, place, subject)
        return str(subject)
