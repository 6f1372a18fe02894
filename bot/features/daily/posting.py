"""Sending a server's daily post exactly once, and keeping its standings current."""

import logging
from datetime import date, timedelta

from bot.delivery.channels import Channels
from bot.delivery.failures import Code, Undelivered
from bot.features.daily.post import post as post_screen
from bot.features.daily.wording import play_today
from bot.screens.screen import Screen
from seabattle.community import daily_posts
from seabattle.community.daily_posts import UNKNOWN_MESSAGE, DuePost
from seabattle.language import marked
from seabattle.model import Post, Server
from seabattle.sessions.context import Context

log = logging.getLogger(__name__)

NONCE_LIFE = timedelta(minutes=2)
"""Discord promises only "a few minutes"."""
CLOCK_SKEW = timedelta(seconds=30)
RETRY_REFRESH = timedelta(minutes=2)

_REASONS: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: marked("its channel has been deleted"),
    Code.NO_ACCESS: marked("I lack View Channel in its channel"),
    Code.NO_PERMISSION: marked(
        "I lack Send Messages there (or, in a thread, Send Messages in Threads)"
    ),
    Code.THREAD_LOCKED: marked("its thread is locked"),
}


async def send_post(context: Context, channels: Channels, guild_id: int) -> None:
    """A passing failure raises, and the post comes round again when its claim runs out."""
    due = await daily_posts.due_post(context, guild_id)
    if due is None:
        return
    try:
        sent = await _sent_already(context, channels, due) or await _send(context, channels, due)
    except Undelivered as failure:
        if not failure.lasting:
            raise
        reason = _REASONS.get(failure.code, f"Discord refused it with code {failure.code}")
        log.warning("server %d: the daily post is paused because %s", guild_id, reason)
        await daily_posts.pause(context, guild_id, due.day, due.channel_id, reason)
    else:
        await daily_posts.record(context, due, sent)


async def refresh_post(context: Context, channels: Channels, guild_id: int, day: date) -> None:
    post = await daily_posts.start_refresh(context, guild_id, day)
    if post is None or not post.message_id:
        return
    server = await daily_posts.settings(context, guild_id)
    screen = await _draw(context, channels, server, day)
    try:
        await channels.edit(post.channel_id, post.message_id, screen)
    except Undelivered as failure:
        log.warning("server %d: the standings could not be edited: %s", guild_id, failure)
        if not failure.lasting:
            await daily_posts.refresh_later(context, guild_id, day, RETRY_REFRESH)


async def _sent_already(context: Context, channels: Channels, due: DuePost) -> Post | None:
    """The post that an earlier try made without it being recorded."""
    tried = due.earlier_try
    if tried is None:
        return None
    permissions = channels.permissions(tried.channel_id)
    if permissions is None or permissions.read_message_history:
        button = play_today(due.day).control
        try:
            found = await channels.find(tried.channel_id, button, tried.tried_at - CLOCK_SKEW)
        except Undelivered as failure:
            if not failure.lasting:
                raise
            return None
        return tried._replace(message_id=found) if found else None
    if context.now() - tried.tried_at < NONCE_LIFE:
        return None
    log.warning(
        "server %d: can't tell if the daily went out, so not repeating it", due.server.guild_id
    )
    return tried._replace(message_id=UNKNOWN_MESSAGE)


async def _send(context: Context, channels: Channels, due: DuePost) -> Post:
    screen = await _draw(context, channels, due.server, due.day)
    post = Post(due.channel_id, context.now())
    await daily_posts.record(context, due, post)
    nonce = f"d{due.day:%y%m%d}{due.channel_id:x}"
    return post._replace(message_id=await channels.send(due.channel_id, screen, nonce))


async def _draw(context: Context, channels: Channels, server: Server, day: date) -> Screen:
    bulletin = await daily_posts.bulletin(context, server.guild_id, day)
    role_id = None if channels.is_role_deleted(server.guild_id, server.role_id) else server.role_id
    return await context.turn_workers.run(post_screen, bulletin, role_id)
