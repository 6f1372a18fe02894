"""The few permissions that the bot asks for, and what each is needed for."""

from typing import NamedTuple

import discord


class Need(NamedTuple):
    flag: str
    name: str
    without: str


VIEW = Need("view_channel", "View Channel", "no daily post, pings or timeouts there")
SEND = Need("send_messages", "Send Messages", "no daily post or pings there")
SEND_IN_THREADS = Need(
    "send_messages_in_threads", "Send Messages in Threads", "no pings in threads"
)
ATTACH = Need("attach_files", "Attach Files", "my own posts come as text")
HISTORY = Need(
    "read_message_history", "Read Message History", "a crash while posting can cost that day's post"
)
NEEDS = (VIEW, SEND, SEND_IN_THREADS, ATTACH, HISTORY)


def missing(permissions: discord.Permissions) -> list[Need]:
    return [need for need in NEEDS if not getattr(permissions, need.flag)]


def blocking(permissions: discord.Permissions, in_thread: bool) -> list[Need]:
    """Those missing without which the bot cannot post at all."""
    needs = (VIEW, SEND_IN_THREADS if in_thread else SEND)
    return [need for need in missing(permissions) if need in needs]


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**{need.flag: True for need in NEEDS})
    return discord.utils.oauth_url(application_id, permissions=wanted)
