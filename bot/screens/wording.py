"""Small pieces of text that many screens share."""

from datetime import datetime

from discord.utils import format_dt

from seabattle.engine import Rules, rules_for
from seabattle.language import _, ngettext
from seabattle.model import Place

COLOURS = ("🔵", "🟠")


def rules_text(rules: Rules, *, every_option: bool = False) -> str:
    """The rule set's name, with the options that differ from its usual ones."""
    usual, parts = rules_for(rules.rule_set), [rules.rule_set.label]
    if every_option or rules.touching != usual.touching:
        parts.append(_("ships may touch") if rules.touching else _("ships may not touch"))
    if rules.salvo:
        parts.append(_("Salvo: a shot for each ship afloat") if every_option else _("Salvo"))
    elif every_option or rules.extra_shot != usual.extra_shot:
        parts.append(_("extra shot after a hit") if rules.extra_shot else _("one shot a turn"))
    return dotted(*parts)


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty on one line, with dots between them."""
    return " · ".join(part for part in parts if part)


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


def duration(seconds: int) -> str:
    """A length of time in words, in its two largest units.

    >>> [duration(seconds) for seconds in (45, 372, 7260, 180000)]
    ['45 s', '6 min 12 s', '2 h 1 min', '2 d 2 h']
    """
    amounts = [seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60]
    texts = [
        _("{days} d", days=amounts[0]),
        _("{hours} h", hours=amounts[1]),
        _("{minutes} min", minutes=amounts[2]),
        _("{seconds} s", seconds=amounts[3]),
    ]
    first = next((unit for unit, amount in enumerate(amounts) if amount), 3)
    return " ".join(
        texts[unit] for unit in range(first, min(first + 2, 4)) if amounts[unit] or unit == first
    )


def relative(at: datetime) -> str:
    """A timestamp that Discord shows each reader as "in 2 minutes" or "an hour ago"."""
    return format_dt(at, "R")


def why_private() -> str:
    return _(
        "⚠️ Discord shows my answers here only to you. That happens when you lack **Use "
        "External Apps** or **Attach Files** in a channel, and during slowmode."
    )


def hints_text(count: int) -> str:
    return ngettext("{count} hint", "{count} hints", count)


def rating_text(rating: float, provisional: bool) -> str:
    return f"{rating:.0f}{'?' if provisional else ''}"


def link_to(place: Place, message_id: int | None) -> str:
    """The address of a message, or with None, of its channel."""
    channel = f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel
