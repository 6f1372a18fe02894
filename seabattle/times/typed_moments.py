"""Reading a text that names one exact moment, whatever the reader's time zone."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_DISCORD = re.compile(r"\\?<t:(-?[0-9]+)(?::[tdfsr])?>", re.IGNORECASE)
_UNIX = re.compile(r"@?([0-9]{10}(?:\.[0-9]+)?)|([0-9]{13})")
_ISO = re.compile(
    r"(?P<day>[0-9]{4}-?[0-9]{2}-?[0-9]{2})[T ](?P<time>[0-9][0-9:.,]*) ?(?=[ZUG+-])"
    r"(?:Z|(?:UTC|GMT)?(?:(?P<sign>[+-])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-5][0-9])?)?)"
)
_MAIL = re.compile(r"(\w{3}, )?[0-9]{1,2} \w{3} [0-9]{4} [0-9:]+ (GMT|UTC|[+-][0-9]{4})")


def read_moment(text: str) -> datetime | None:
    """Read Discord's timestamp, Unix time, or a date and time with its offset. Otherwise, None.

    >>> for text in ("<t:1798657200:F>", "1798657200", "2026-12-30T20:00+01:00", "20:00"):
    ...     print(read_moment(text))
    2026-12-30 19:00:00+00:00
    2026-12-30 19:00:00+00:00
    2026-12-30 19:00:00+00:00
    None
    """
    text = " ".join(text.replace("`", "").replace("\N{MINUS SIGN}", "-").upper().split())
    with suppress(ValueError, OverflowError, OSError):
        if found := _DISCORD.fullmatch(text):
            return datetime.fromtimestamp(int(found[1]), UTC)
        if found := _UNIX.fullmatch(text):
            seconds, milliseconds = found.groups()
            return datetime.fromtimestamp(float(seconds or int(milliseconds) / 1000), UTC)
        if found := _ISO.fullmatch(text):
            time = re.sub("^(?=[0-9]:)", "0", found["time"])
            offset = f"{found['sign'] or '+'}{found['hours'] or '':0>2}:{found['minutes'] or '00'}"
            return datetime.fromisoformat(f"{found['day']}T{time}{offset}").astimezone(UTC)
        if _MAIL.fullmatch(text):
            at = parsedate_to_datetime(text)
            return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    return None
