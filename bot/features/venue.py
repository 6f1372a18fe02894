"""The core's interface to Discord: answering questions about channels, and showing games."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Set
from functools import partial
from typing import cast

import discord

from seabattle.language import current_language, phrase
from seabattle.locales import in_language
from seabattle.model import MatchView, Member, Notice, Phase, Place, Shards, Subject
from seabattle.model.posts import PostKey
from seabattle.model.refusals import NotYours
from seabattle.play.holding import Display, HeldGame, hold
from seabattle.runtime.context import Context
from seabattle.runtime.venue import ChannelMember, Venue
from seabattle.servers.server_choices import language_of

from ..delivery.channels import nonce_for, permissions_in
from ..delivery.failures import TIMEOUT_SECONDS, Code, Undelivered
from ..delivery.permissions import blocking
from ..interactions.app import App
from ..interactions.request import member_of
from ..screens.screen import Screen
from .career.profile import shared_profile
from .duel.challenges import role_to_ping
from .duel.threads import open_game, wants_threads
from .play.presenter import present
from .posts import POSTERS
from .standings.champion_role import move_role

_MOST_FOUND = 10


class DiscordVenue(Venue, Display):
    """It also listens to the feed, to redraw boards and panels."""

    has_boards = True

    def __init__(self, app: App) -> None:
        self._app = app
        self.connected: set[int] = set()
        """The shards whose gateway is up."""
        self.admits: Callable[[int, int], Awaitable[bool]] | None = None
        """A host bot's check of whether a user may play. None lets everyone."""

    def connected_shards(self) -> Shards:
        is_revoked = self._app.requests.token_revoked.is_set()
        return Shards(
            self._app.client.shard_count or 1, frozenset(() if is_revoked else self.connected)
        )

    def server_ids(self) -> Set[int]:
        return {one.id for one in self._app.client.guilds}

    def is_deleted(self, guild_id: int, channel_id: int) -> bool:
        return self._app.channels.is_deleted(guild_id, channel_id)

    async def may_post(self, place: Place) -> bool:
        return await self._app.channels.may_post(place)

    async def has_left(self, guild_id: int, user_id: int, channel_id: int = 0) -> bool:
        if (guild := self._app.client.get_guild(guild_id)) is None:
            return False
        try:
            member = await self._fetch_member(guild, user_id)
        except Undelivered as failure:
            return failure.code == Code.UNKNOWN_MEMBER
        channel = guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        return channel is not None and not channel.permissions_for(member).view_channel

    async def find_member(self, place: Place, user_id: int) -> ChannelMember | None:
        if (guild := self._app.client.get_guild(place.guild_id)) is None:
            return None
        try:
            channel = await self._app.channels.look_up(place)
            member = await self._fetch_member(guild, user_id)
        except Undelivered as failure:
            if failure.is_permanent:
                return None
            raise
        if (held := permissions_in(channel, member)) is None:
            return None
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        can_post = held.use_application_commands and not blocking(held, channel)
        if can_post and is_private and not held.manage_threads:
            can_post = await self._is_in_thread(place, cast(discord.Thread, channel), user_id)
        return ChannelMember(
            member_of(member),
            is_bot=member.bot,
            can_see=held.view_channel and not is_private,
            can_post=can_post,
        )

    async def _is_in_thread(self, place: Place, thread: discord.Thread, user_id: int) -> bool:
        try:
            await self._app.requests.make(place, lambda: thread.fetch_member(user_id))
        except Undelivered as failure:
            if not failure.is_permanent:
                raise
            return False
        return True

    async def search_members(self, guild_id: int, text: str) -> list[Member]:
        if (guild := self._app.client.get_guild(guild_id)) is None:
            return []
        try:
            found = await asyncio.wait_for(
                guild.query_members(text, limit=_MOST_FOUND, cache=False), TIMEOUT_SECONDS
            )
        except TimeoutError:
            raise Undelivered("a search for members went unanswered") from None
        return [member_of(one) for one in found if not one.bot]

    async def _fetch_member(self, guild: discord.Guild, user_id: int) -> discord.Member:
        return await self._app.requests.make(
            Place(guild.id, 0), lambda: guild.fetch_member(user_id)
        )

    async def require_welcome(self, guild_id: int, user_id: int) -> None:
        if self.admits and not await self.admits(guild_id, user_id):
            raise NotYours(phrase("This bot's owner has blocked you from using it."))

    def parent_of(self, channel_id: int) -> int | None:
        return getattr(self._app.client.get_channel(channel_id), "parent_id", None)

    async def is_stranded(self, place: Place) -> bool:
        return await self._app.channels.is_stranded(place)

    def mention(self, channel_id: int) -> str:
        return f"<#{channel_id}>"

    def channel_name(self, guild_id: int, channel_id: int) -> str | None:
        guild = self._app.client.get_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        return channel.name if channel else None

    async def show_game(self, game: HeldGame, before: MatchView | None = None) -> None:
        view, boards = game.public_view, self._app.boards
        if view.redraw_at is None or self._app.context.uptime.is_unavailable(view.place.guild_id):
            return
        was_drawn = before and (before.redraw_at is None or boards.redraws.is_drawn(before))
        # A reminder changes nothing on the board, and a redraw would move the buttons.
        if boards.redraws.is_drawn(view) or (was_drawn and view.notice is Notice.REMINDER):
            boards.mark_up_to_date(game)
        elif view.notice is Notice.BEGUN and not before:
            await open_game(self._app, game)
        elif view.is_played_on_page and view.message_id and view.has_public_board:
            boards.follow_page(game)
        elif view.message_id is None and view.has_public_board:
            await boards.redraw(game, ping_role=await role_to_ping(self._app, view))
        else:
            await boards.redraw(game)

    async def wait_for_ping(self, match_id: int) -> None:
        await self._app.boards.wait_for_ping(match_id)

    async def show_post(self, key: PostKey, *, is_new: bool = False) -> None:
        await POSTERS[key.kind](self._app, key).show(is_new=is_new)

    async def post_result(self, view: MatchView, member: Member, place: Place) -> int:
        draw = partial(present(view).shared_result, name=member.name)
        return await self._post(place, f"game {view.id}", draw)

    async def post_profile(self, member: Member, place: Place) -> int:
        draw = partial(shared_profile, member=member, guild_id=place.home_id)
        return await self._post(place, f"profile {member.id}", draw)

    async def _post(
        self, place: Place, what: str, draw: Callable[[Context], Awaitable[Screen]]
    ) -> int:
        """Post in the server's language. The nonce makes one message of a double tap."""
        context, own = self._app.context, current_language().code
        with in_language(await language_of(context, place.server_id) if place.server_id else own):
            screen = await draw(context)
        return await self._app.channels.send(place, screen, nonce_for(f"{what} {place}"))

    async def give_thread(self, match_id: int) -> None:
        async with hold(self._app.context, match_id) as game:
            view = game.public_view
            has_begun = view.has_public_board and view.phase is not Phase.OFFERED
            if has_begun and await wants_threads(self._app, view.place):
                await open_game(self._app, game)

    async def delete_message(self, place: Place, message_id: int) -> None:
        await self._app.channels.delete(place, message_id)

    async def update_roles(self, guild_id: int) -> None:
        await move_role(self._app, guild_id)

    async def tick(self) -> None:
        self._app.background.tick()
        await self._app.boards.redraws.store()

    # Listening to the feed

    def watched(self) -> Iterable[Subject]:
        return self._app.panels.subjects()

    def changed(self, subject: Subject, version: int) -> None:
        task = asyncio.current_task()
        if task and task in self._app.answering:
            # The handler that made the change is usually about to show it.
            task.add_done_callback(lambda _: self._follow(subject, version))
        else:
            self._follow(subject, version)

    def _follow(self, subject: Subject, version: int) -> None:
        self._app.panels.follow(subject, version)
        if not subject.is_game or self._app.context.feed.is_page_only(subject.id):
            return
        if not self._app.boards.redraws.has_tried_version(subject.id, version):
            redraw = partial(self._catch_up, subject.id)
            self._app.background.start(f"game {subject.id}: its board", redraw)

    async def _catch_up(self, match_id: int) -> None:
        """Show a change on the public board, unless another process looks after its channel."""
        async with hold(self._app.context, match_id) as game:
            view, shards = game.public_view, self._app.context.uptime.serving
            is_ours = shards.of(view.place.guild_id) in shards.ids
            if is_ours and not self._app.boards.redraws.has_tried(view):
                await self.show_game(game)
