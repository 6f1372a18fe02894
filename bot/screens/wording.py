"""Discord's own markup: small print, timestamps and links."""

from datetime import datetime

from discord.utils import format_dt

from seabattle.language import _
from seabattle.model import MatchView, Place


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


def relative(at: datetime) -> str:
    """A timestamp that Discord shows each reader as "in 2 minutes" or "an hour ago"."""
    return format_dt(at, "R")


def why_private() -> str:
    """Explain why Discord showed a public answer to only one member."""
    return _(
        "⚠️ Discord shows my answers here only to you. That happens when you lack **Use "
        "External Apps** or **Attach Files** in a channel, and during slowmode."
    )


def link_to(place: Place, message_id: int | None) -> str:
    """The address of a message, or with None, of its channel."""
    channel = f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def fair_play_lines(view: MatchView) -> list[str]:
    """The hash that fixes the computer's fleet, and once the game is over, how to check it."""
    if view.fair_play is None:
        return []
    told = [_("Fair-play hash of the computer's fleet: {hash}", hash=f"`{view.fair_play.hash}`")]
    if proof := view.fair_play.proof:
        told.append(_("Check it: {command}", command=f"`printf '{proof}' | sha256sum`"))
    return told
