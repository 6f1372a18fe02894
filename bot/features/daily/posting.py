"""Sending a server's daily post exactly once, and keeping its standings current."""

import logging
from datetime import date, timedelta

from bot.delivery.channels import Channels
from bot.delivery.failures import Code, Undelivered
from bot.features.daily.post import post as post_screen
from bot.features.daily.wording import play_today
from bot.screens.screen import Screen
from seabattle.community import crownings, daily_posts, server_choices
from seabattle.community.daily_posts import UNKNOWN_MESSAGE, DuePost
from seabattle.language import marked
from seabattle.locales import in_language
from seabattle.model import Place, Post, Server
from seabattle.sessions.context import Context

log = logging.getLogger(__name__)

NONCE_LIFE = timedelta(minutes=2)
"""Discord promises only "a few minutes"."""
CLOCK_SKEW = timedelta(seconds=30)
RETRY_REFRESH = timedelta(minutes=2)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=20), timedelta(minutes=10)

# Only these pause a post. Each ends the sentence "It is paused, because …".
_REASONS: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: marked("its channel has been deleted"),
    Code.UNKNOWN_SERVER: marked("I was removed from this server"),
    Code.NO_ACCESS: marked("I lack View Channel in its channel"),
    Code.NO_PERMISSION: marked(
        "I lack Send Messages there (or, in a thread, Send Messages in Threads)"
    ),
    Code.THREAD_LOCKED: marked("its thread is locked"),
    Code.IS_A_FORUM: marked("its channel takes no messages"),
    Code.TAKES_NO_MESSAGES: marked("its channel takes no messages"),
}


class Poster:
    def __init__(self, context: Context, channels: Channels) -> None:
        self._context = context
        self._channels = channels
        self._next_wait: dict[int, timedelta] = {}
        """For each server whose post is failing. It doubles with each failure."""

    async def send(self, guild_id: int) -> None:
        context = self._context
        async with context.queues.posts.turn():
            due = await daily_posts.due_post(context, guild_id)
            if due is None:
                return
            passed_over = await daily_posts.unrecorded_before(context, due)
        wait = self._next_wait.pop(guild_id, FIRST_RETRY)
        try:
            await self._find_earlier_crownings(passed_over)
            sent = await self._sent_already(due) or await self._send(due)
        except Undelivered as failure:
            if not (failure.lasting and (reason := _REASONS.get(failure.code))):
                self._next_wait[guild_id] = min(2 * wait, LONGEST_RETRY)
                await daily_posts.retry_later(context, guild_id, wait)
                raise
            log.warning("server %d: the daily post is paused because %s", guild_id, reason)
            await daily_posts.pause(context, guild_id, due.day, due.channel_id, reason)
        else:
            await daily_posts.record(context, due, sent)

    async def refresh(self, key: tuple[int, date]) -> None:
        context, (guild_id, day) = self._context, key
        post = await daily_posts.start_refresh(context, guild_id, day)
        if post is None or not post.message_id:
            return
        screen = await self._draw(await daily_posts.settings(context, guild_id), day)
        try:
            await self._channels.edit(Place(guild_id, post.channel_id), post.message_id, screen)
        except Undelivered as failure:
            log.warning("server %d: the standings could not be edited: %s", guild_id, failure)
            if not failure.lasting:
                await daily_posts.refresh_later(context, guild_id, day, RETRY_REFRESH)

    async def crown(self, key: tuple[int, date]) -> None:
        """Add the winners to a post that went out before they were known."""
        began = self._context.now()
        await self.refresh(key)
        await crownings.note_edit(self._context, *key, began)

    async def _find_earlier_crownings(self, passed_over: list[DuePost]) -> None:
        """After a restore or a long crash, the week's or month's first post may be out already."""
        for earlier in passed_over:
            if found := await self._sent_already(earlier):
                await daily_posts.record(self._context, earlier, found)

    async def _sent_already(self, due: DuePost) -> Post | None:
        """The post, if it went out without being recorded."""
        tried, now = due.earlier_try, self._context.now()
        place = Place(due.server.guild_id, tried.channel_id if tried else due.channel_id)
        permissions = self._channels.permissions(place)
        if permissions is None or permissions.read_message_history:
            button = play_today(due.day).control
            try:
                for since in daily_posts.unrecorded_since(self._context, due):
                    if found := await self._channels.find(place, button, since - CLOCK_SKEW):
                        return Post(place.channel_id, since, found)
            except Undelivered as failure:
                if not failure.lasting:
                    raise
        elif tried and now - tried.tried_at >= NONCE_LIFE:
            log.warning(
                "server %d: can't tell if the daily went out, so not repeating it", place.guild_id
            )
            return tried._replace(message_id=UNKNOWN_MESSAGE)
        return None

    async def _send(self, due: DuePost) -> Post:
        context, place = self._context, Place(due.server.guild_id, due.channel_id)
        screen = await self._draw(due.server, due.day)
        # The first try's time stays, since that is where a search must begin.
        post = Post(due.channel_id, due.earlier_try.tried_at if due.earlier_try else context.now())
        await daily_posts.record(context, due, post)
        try:
            sent = await self._channels.send(place, screen, f"d{due.day:%y%m%d}{due.channel_id:x}")
        except Undelivered as failure:
            if 400 <= failure.status < 500 and due.earlier_try is None:
                await daily_posts.forget_try(context, due)  # It certainly did not go out.
            raise
        return post._replace(message_id=sent)

    async def _draw(self, server: Server, day: date) -> Screen:
        async with self._context.queues.posts.turn():
            bulletin = await daily_posts.bulletin(self._context, server.guild_id, day)
        is_gone = self._channels.is_role_deleted(server.guild_id, server.role_id)
        role_id = None if is_gone else server.role_id
        with in_language(await server_choices.language_of(self._context, server.guild_id)):
            return await self._context.analysis_workers.run(post_screen, bulletin, role_id)
