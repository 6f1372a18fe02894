"""One interaction, as a handler sees it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

import discord

from bot.app import App
from bot.controls import Control, UnknownControl
from bot.delivery.reply import Reply
from bot.screens.wording import clean_name
from seabattle.sessions import lobby, matches
from seabattle.sessions.model import NO_SERVER, Match, Member, Mode, Place
from seabattle.sessions.refusals import NoGame, NotNow, NotYours


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(user.id, clean_name(user.display_name))


class Call:
    def __init__(self, app: App, interaction: discord.Interaction[Any]) -> None:
        self.app = app
        self.context = app.context
        self.interaction = interaction
        self.reply = Reply(interaction, app.context.now())
        self.member = member_of(interaction.user)
        self.place = Place(interaction.guild_id or NO_SERVER, interaction.channel_id or 0)
        self.about = ""
        """Names the game in log lines, once it is known."""

    @property
    def chosen(self) -> str:
        """The value picked in a menu."""
        values = self._data.get("values")
        if not values:
            raise UnknownControl
        return str(values[0])

    @property
    def typed(self) -> str:
        """The text in a submitted form."""
        for part in self._data.get("components", []):
            for field in part.get("components") or [part.get("component", {})]:
                if "value" in field:
                    return str(field["value"])
        raise UnknownControl

    @asynccontextmanager
    async def game(self, match_id: int) -> AsyncIterator[Match]:
        """A game, read once its earlier clicks have been answered."""
        self.about = f"game {match_id}: "
        async with self.app.boards.lock(match_id):
            yield await matches.load(self.context, match_id)

    @asynccontextmanager
    async def clicked_game(self, control: Control) -> AsyncIterator[tuple[Match, int]]:
        """The game that a component names, and the member's side in it."""
        async with self.game(control.subject) as match:
            yield match, self.side_in(match)

    @asynccontextmanager
    async def own_game(self, *, or_shared: bool = False) -> AsyncIterator[tuple[Match, int]]:
        """The game that a slash command is about, and the member's side in it.

        Most commands refuse pass and play: their answers would outlast its cover.
        """
        match_id = await self.own_game_id()
        if match_id is None:
            raise NoGame("You have no game in this channel. Start one with `/seabattle new`.")
        async with self.game(match_id) as match:
            if match.mode is Mode.PASS_AND_PLAY and not or_shared:
                raise NotNow(
                    "Pass and play uses its own buttons. `/seabattle board` brings them back."
                )
            yield match, matches.side_of(match, self.member.id)

    async def own_game_id(self) -> int | None:
        listings = await lobby.open_games(self.context, self.member.id)
        meant = lobby.game_meant(listings, self.place, self.context.now())
        return meant.id if meant else None

    def side_in(self, match: Match) -> int:
        """Check a component's game against who clicked and where."""
        side = matches.side_of(match, self.member.id)
        self.check_place(match)
        return side

    def check_place(self, match: Match) -> None:
        """A daily follows its player anywhere. Any other game stays in its channel."""
        if match.is_private and not self.reply.is_on_private_message:
            raise UnknownControl
        if match.mode is not Mode.DAILY and match.place != self.place and not match.is_over:
            raise NotYours(f"That game is being played in <#{match.place.channel_id}>, not here.")

    def check_owner(self, control: Control) -> None:
        if control.subject != self.member.id:
            raise NotYours("That button belongs to someone else. Use the command yourself.")

    @property
    def _data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data or {})
