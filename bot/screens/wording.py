"""Small pieces of text that many screens share."""

import re
import unicodedata
from datetime import date, datetime
from typing import Literal

from renderers import Side
from seabattle.engine import Rules, rules_for
from seabattle.sessions.model import Match, Mode

MAX_NAME = 32
COLOURS = ("🔵", "🟠")

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^[-+]|(?<=[0-9])\.(?= )")
_JOINERS = "\u200c\u200d"  # Invisible, but part of spelling in some scripts and emoji.


def clean_name(name: str) -> str:
    """A display name fit to store: one line, with nothing that redirects the text round it."""
    kept = (
        char
        for char in " ".join(name.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip()[:MAX_NAME] or "Player"


def plain(name: str) -> str:
    """A name that shows as typed: no markdown, no mention, and no reordering of its row."""
    text = _MARKUP.sub(r"\\\g<0>", name).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\u2068{text}\u2069"
    return text


def name_of(match: Match, side: int) -> str:
    return plain(match.seats[side].name) if match.seats[side].name else "The computer"


def sides_of(match: Match, viewer: int | None = None) -> tuple[Side, Side]:
    """How pictures label the two fleets, for anyone or for one player's own eyes."""

    def side_of(side: int) -> Side:
        name = match.seats[side].name
        if match.mode is Mode.DAILY:
            return Side("DAILY FLEET", "The daily fleet")
        if viewer is not None:
            own = side == viewer
            return Side("YOUR FLEET", "Your fleet") if own else Side("ENEMY FLEET", "Enemy fleet")
        if not name:
            return Side("COMPUTER", "The computer's fleet")
        captions = {
            Mode.COMPUTER: "PLAYER",
            Mode.DUEL: ("BLUE FLEET", "ORANGE FLEET")[side],
            Mode.PASS_AND_PLAY: name.upper(),
        }
        return Side(captions[match.mode], f"{name}'s fleet")

    return side_of(0), side_of(1)


def rules_text(rules: Rules, *, every_option: bool = False) -> str:
    """The rule set's name, with the options that differ from its usual ones."""
    usual, parts = rules_for(rules.rule_set), [rules.rule_set.title()]
    if every_option or rules.touching != usual.touching:
        parts.append("ships may touch" if rules.touching else "ships may not touch")
    if every_option or rules.extra_shot != usual.extra_shot:
        parts.append("extra shot after a hit" if rules.extra_shot else "one shot a turn")
    return " · ".join(parts)


def duration(seconds: int) -> str:
    """
    >>> [duration(seconds) for seconds in (45, 372, 7260, 180000)]
    ['45 s', '6 min 12 s', '2 h 1 min', '2 d 2 h']
    """
    for size, unit, small_size, small_unit in (
        (86400, "d", 3600, "h"),
        (3600, "h", 60, "min"),
        (60, "min", 1, "s"),
    ):
        if seconds >= size:
            small = seconds % size // small_size
            return f"{seconds // size} {unit}" + (f" {small} {small_unit}" if small else "")
    return f"{seconds} s"


def stamp(at: datetime, style: Literal["R", "t", "F"] = "R") -> str:
    """A Discord timestamp, which each reader sees in their own zone."""
    return f"<t:{int(at.timestamp())}:{style}>"


def day_text(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def rating_text(rating: float, provisional: bool) -> str:
    return f"{rating:.0f}{'?' if provisional else ''}"
