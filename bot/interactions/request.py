"""One interaction, as a handler sees it."""

from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import discord

from seabattle.language import current_language, phrase
from seabattle.locales import in_language
from seabattle.members import preferences
from seabattle.model import NO_GUILD, Member, Place, PlaceKind, StorageUnavailable
from seabattle.model.refusals import NotYours
from seabattle.play import session
from seabattle.play.session import Session
from seabattle.servers import server_choices

from ..delivery.discord_internals import chosen_user
from ..delivery.failures import Undelivered
from ..delivery.reply import Reply
from ..screens.controls import Control, UnknownControl
from ..screens.screen import Form
from ..words.names import clean_name
from .app import App


class Answered(Exception):
    """Raised to end a handler early, once the member has been answered."""


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(user.id, clean_name(user.display_name))


def place_of(interaction: discord.Interaction[Any]) -> Place:
    """Where an interaction happened.

    In a server without the bot, `interaction.guild` is a stub, so the client's cache is asked.
    """
    if interaction.guild_id is None:
        kind = PlaceKind.CHAT if interaction.context.private_channel else PlaceKind.BOT_DM
    elif interaction.client.get_guild(interaction.guild_id):
        kind = PlaceKind.SERVER
    elif interaction.is_guild_integration():
        kind = PlaceKind.SERVER_WITHOUT_BOT
    else:
        kind = PlaceKind.GUEST_SERVER
    parent_id = getattr(interaction.channel, "parent_id", None)
    return Place(interaction.guild_id or NO_GUILD, interaction.channel_id or 0, kind, parent_id)


def custom_id_of(interaction: discord.Interaction[Any]) -> str:
    """The id of the button, menu or form that was used. A command has none, so it is empty."""
    return str(dict(interaction.data or {}).get("custom_id", ""))


class Request:
    def __init__(self, app: App, interaction: discord.Interaction[Any]) -> None:
        self.app = app
        self.context = app.context
        self.interaction = interaction
        self.reply = Reply(interaction)
        self.member = member_of(interaction.user)
        self.place = place_of(interaction)
        self.log_prefix = ""
        """Names the game in log lines, once it is known."""
        self.footnote: str | None = None
        """Small print for under a refusal, such as which game a command was taken to mean."""
        self.letters: str | None = None
        """The column letters that a typed square was read in, for any refusal to echo it in."""

    @property
    def chosen(self) -> str:
        """The value picked in a menu."""
        values = self._data.get("values")
        if not values:
            raise UnknownControl
        return str(values[0])

    @property
    def chosen_ids(self) -> list[int]:
        """The channels or roles picked in a menu, which may be none."""
        values = [str(value) for value in self._data.get("values") or ()]
        if not all(value.isdecimal() for value in values):
            raise UnknownControl
        return [int(value) for value in values]

    @property
    def chosen_id(self) -> int | None:
        """The one id picked in a menu, or None if the menu was emptied."""
        return next(iter(self.chosen_ids), None)

    @property
    def chosen_member(self) -> discord.User | discord.Member | None:
        """Whoever was picked in a menu of members, if anyone was."""
        return chosen_user(self.interaction)

    @property
    def typed(self) -> str:
        """The text in a submitted form."""
        for part in self._data.get("components", []):
            for field in part.get("components") or [part.get("component", {})]:
                if "value" in field:
                    return str(field["value"])
        raise UnknownControl

    @property
    def is_manager(self) -> bool:
        """Whether the member has the Manage Server permission here."""
        return self.interaction.permissions.manage_guild

    @property
    def tap(self) -> Hashable:
        """A key for this tap, which is the same for both halves of a double tap."""
        return self.member.id, self.reply.clicked_id, custom_id_of(self.interaction)

    async def own_language(self) -> str:
        """The language for private answers: the member's choice, or else their Discord's."""
        with suppress(StorageUnavailable):
            if chosen := await preferences.language_of(self.context, self.member.id):
                return chosen
        return self.interaction.locale.value

    @asynccontextmanager
    async def in_public(self) -> AsyncIterator[None]:
        """Switch to the language for public messages: the server's, or elsewhere the member's."""
        code: str | None = current_language().code
        if self.place.server_id:
            code = await server_choices.language_of(self.context, self.place.server_id)
        with in_language(code):
            yield

    def ignore_double_tap(self) -> None:
        """End the handler if this tap repeats a recent one, so that it is not answered twice."""
        if self.tap in self.app.recent_taps:
            raise Answered
        self.app.recent_taps[self.tap] = True

    @asynccontextmanager
    async def enter(
        self, match_id: int, *, to_answer: bool = False, as_current: bool = True
    ) -> AsyncIterator[Session]:
        """Lock a game for the member. If Discord fails to take the answer, its timer restarts."""
        self.log_prefix = f"game {match_id}: "
        where = self.context, match_id, self.member, self.place
        async with session.enter(*where, to_answer=to_answer, as_current=as_current) as entered:
            try:
                yield entered
            except Undelivered as failure:
                if failure.is_service_failure:
                    await entered.restart_clock()
                raise

    async def open_form(self, match_id: int, form: Form) -> None:
        """Open a form without waiting for the game's lock, since a form cannot follow a deferral.

        If Discord fails to take it, the game's timer restarts.
        """
        try:
            await self.reply.form(form)
        except Undelivered:
            async with self.enter(match_id):
                raise

    def require_owner(self, control: Control) -> None:
        if control.subject != self.member.id:
            raise NotYours(phrase("That button belongs to someone else. Use the command yourself."))

    def require_manager(self) -> int:
        """Refuse a member who lacks Manage Server here. Returns the server's id."""
        if self.place.server_id is None or not self.is_manager:
            raise NotYours(
                phrase(
                    "That needs the **Manage Server** permission. Ask one of this server's admins."
                )
            )
        return self.place.server_id

    @property
    def _data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data or {})
