"""The few permissions that the bot asks for, and what each is needed for."""

from typing import NamedTuple

import discord

from seabattle.language import Phrase, phrase


class RequiredPermission(NamedTuple):
    """A permission that the bot asks for, and what is lost `without` it."""

    flag: str
    name: Phrase
    """The permission's name in Discord's own settings."""
    without: Phrase


VIEW = RequiredPermission(
    "view_channel",
    phrase("View Channel"),
    phrase("Without it, there are no daily posts, pings or timeouts there."),
)
SEND = RequiredPermission(
    "send_messages",
    phrase("Send Messages"),
    phrase("Without it, there are no daily posts or pings there."),
)
SEND_IN_THREADS = RequiredPermission(
    "send_messages_in_threads",
    phrase("Send Messages in Threads"),
    phrase("Without it, there are no pings in threads."),
)
ATTACH = RequiredPermission(
    "attach_files", phrase("Attach Files"), phrase("Without it, my own posts come as text.")
)
HISTORY = RequiredPermission(
    "read_message_history",
    phrase("Read Message History"),
    phrase("Without it, a crash while posting can cost that day's post."),
)
REQUIRED = (VIEW, SEND, SEND_IN_THREADS, ATTACH, HISTORY)
CONNECT = RequiredPermission(
    "connect", phrase("Connect"), phrase("Without it, I can't post in a voice channel's chat.")
)

# Needed only for what a server's managers have chosen.
CREATE_THREADS = RequiredPermission(
    "create_public_threads",
    phrase("Create Public Threads"),
    phrase("Without it, duels are played in the channel."),
)
FOR_THREADS = (VIEW, CREATE_THREADS, SEND_IN_THREADS)


def missing(
    permissions: discord.Permissions, needs: tuple[RequiredPermission, ...] = REQUIRED
) -> list[RequiredPermission]:
    return [need for need in needs if not getattr(permissions, need.flag)]


def required_in(channel: object) -> tuple[RequiredPermission, ...]:
    is_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return (*REQUIRED, CONNECT) if is_voice else REQUIRED


def blocking(permissions: discord.Permissions, channel: object) -> list[RequiredPermission]:
    """The missing permissions that keep the bot from posting in a channel at all."""
    needs = (VIEW, CONNECT, SEND_IN_THREADS if isinstance(channel, discord.Thread) else SEND)
    return [need for need in missing(permissions, required_in(channel)) if need in needs]


def invite_link(application_id: int) -> str:
    wanted = discord.Permissions(**{need.flag: True for need in REQUIRED})
    return discord.utils.oauth_url(application_id, permissions=wanted)


def install_link(application: discord.AppInfo | None) -> str | None:
    """Where a member adds the app to their own account, if its host allows that."""
    if application is None or application.user_integration_config is None:
        return None
    return f"https://discord.com/oauth2/authorize?client_id={application.id}&integration_type=1&scope=applications.commands"
