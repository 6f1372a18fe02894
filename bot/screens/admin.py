"""What admins are told about the daily post and the bot's permissions."""

from bot.permissions import Need
from bot.screens.screen import lines
from bot.screens.wording import stamp
from seabattle.sessions.local_time import DEFAULT_ZONE
from seabattle.sessions.model import Server


def daily_state(server: Server) -> str:
    if server.channel_id is None:
        return "The daily post is off. `/seabattle-admin daily` turns it on."
    if server.post_at is None:
        return (
            f"⏸️ The daily post in <#{server.channel_id}> is paused, because {server.paused}. "
            "Put that right, then run `/seabattle-admin daily` again."
        )
    hour, minute = divmod(server.post_minute or 0, 60)
    return lines(
        f"The daily is posted in <#{server.channel_id}> at {hour:02}:{minute:02}, "
        f"`{server.timezone or DEFAULT_ZONE}`.",
        f"Next post: {stamp(server.post_at, 'F')} ({stamp(server.post_at)}).",
        f"It pings <@&{server.role_id}>. To stop that, use `daily-off`, then set it again."
        if server.role_id
        else None,
    )


def permissions_state(channel_id: int, lacking: list[Need] | None) -> str:
    if lacking is None:
        return f"⚠️ I can't find <#{channel_id}>. It may have been deleted."
    if not lacking:
        return f"✅ I have every permission I need in <#{channel_id}>."
    return lines(
        f"⚠️ In <#{channel_id}> I am missing:",
        *(f"- **{need.name}** (without it, {need.without})" for need in lacking),
    )
