"""A server's tables as CSV files, without the members who opted out or are excluded."""

import csv
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterable, Sequence
from io import BytesIO, StringIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from seabattle.community.exports import LARGEST_PLAIN_FILE
from seabattle.engine import RuleSet
from seabattle.model import Standing
from seabattle.model.seasons import Span, points_for
from seabattle.sessions import daily
from seabattle.sessions.context import Context
from seabattle.storage import dailies, rankings, seasons, standings
from seabattle.storage.rankings import Ranking
from seabattle.times.days import ONE_DAY

LARGEST_ZIP = 8_000_000
"""Discord takes 10 MiB."""

_ROWS_AT_A_TIME = 500
_FORMULA_OR_NUMBER = re.compile(r"\s*[=+\-@]|[\d\W]*\d[\d\W]*$")


class Export(NamedTuple):
    files: dict[str, bytes]
    shortened: list[str]
    """The files whose last rows did not fit. The newest come first."""


class _Part(NamedTuple):
    """One leaderboard in a file, and what all of its rows have in common."""

    ranking: Ranking
    shared: dict[str, Any]


class _Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    parts: Iterable[_Part]


async def export(context: Context, guild_id: int) -> Export:
    """Zipped as they are written, and unpacked again if they are small."""
    packed, shortened, filled = BytesIO(), [], []
    async with context.queues.exports.turn(guild_id):
        sheets = await _sheets(context, guild_id)
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for done, sheet in enumerate(sheets):
                full_at = packed.tell() + (LARGEST_ZIP - packed.tell()) // (len(sheets) - done)
                with archive.open(sheet.name, "w") as file:
                    # Without the mark, Excel takes the file for a Western code page.
                    file.write(BOM_UTF8 + _csv([("name", "member", "place", *sheet.columns)]))
                    async for piece in _pieces(context, sheet):
                        if packed.tell() > full_at:
                            shortened.append(sheet.name)
                            break
                        await context.analysis_workers.run(file.write, piece)
                        filled.append(sheet.name)
    with ZipFile(packed) as archive:
        if sum(entry.file_size for entry in archive.infolist()) <= LARGEST_PLAIN_FILE:
            return Export({name: archive.read(name) for name in dict.fromkeys(filled)}, shortened)
    return Export({"seabattle-tables.zip": packed.getvalue()}, shortened)


def as_text(name: str) -> str:
    """With an apostrophe before a name that a spreadsheet would run, or take for a number.

    >>> [as_text(name) for name in ("=1+1", "@ann", "007", "ann-7")]
    ["'=1+1", "'@ann", "'007", 'ann-7']
    """
    return f"'{name}" if _FORMULA_OR_NUMBER.match(unicodedata.normalize("NFKC", name)) else name


async def _sheets(context: Context, guild_id: int) -> list[_Sheet]:
    async with context.database.read_slowly() as connection:
        today = await daily.today_in(context, connection, guild_id)
        months, weeks = [await seasons.played(connection, guild_id, span) for span in Span]
        days = sorted(await dailies.days_played(connection, guild_id), reverse=True)
        pars = await dailies.pars(connection)
    totals = "points", "days", "shots"
    return [
        _Sheet(
            "ratings.csv",
            ("rules", "rating", "established", "played", "won"),
            (_Part(rankings.by_rating(guild_id, one), {"rules": one}) for one in RuleSet),
        ),
        _Sheet(
            "records.csv",
            ("rules", "level", "fewest_shots", "best_seconds", "won"),
            (_Part(rankings.by_record(guild_id, one), {"rules": one}) for one in RuleSet),
        ),
        _Sheet(
            "streaks.csv",
            ("streak", "best_streak"),
            [_Part(rankings.by_streak(guild_id, today - ONE_DAY), {})],
        ),
        _Sheet(
            "months.csv",
            ("month", *totals),
            (_Part(rankings.by_points(guild_id, m), {"month": f"{m.first:%Y-%m}"}) for m in months),
        ),
        _Sheet(
            "weeks.csv",
            ("monday", *totals),
            (_Part(rankings.by_points(guild_id, w), {"monday": w.first}) for w in weeks),
        ),
        _Sheet(
            "dailies.csv",
            ("date", "shots", "par", "points", "seconds"),
            (_Part(rankings.by_day(guild_id, d), {"date": d, "par": pars.get(d)}) for d in days),
        ),
    ]


async def _pieces(context: Context, sheet: _Sheet) -> AsyncIterator[bytes]:
    """A few rows at a time, so that leaderboards and shots get their turns in between."""
    for part in sheet.parts:
        skip, last = 0, None
        while skip % _ROWS_AT_A_TIME == 0:
            async with context.database.read_slowly() as connection:
                rows = await standings.stretch(
                    connection, part.ranking, skip, _ROWS_AT_A_TIME, after=last
                )
            if not rows:
                break
            yield _csv(_cells(row, part, sheet.columns) for row in rows)
            skip, last = skip + len(rows), rows[-1]


def _cells(row: Standing, part: _Part, columns: Sequence[str]) -> list[object]:
    figures = row.figures | part.shared
    if "rating" in figures:
        figures["rating"] = round(figures["rating"])
    if figures.get("par"):
        figures["points"] = points_for(figures["shots"], figures["par"])
    # An id is written as a mention, since a spreadsheet would round a number that long.
    return [as_text(row.name), f"<@{row.user_id}>", row.place, *map(figures.get, columns)]


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    """The name comes first, in quotes, so it stays one cell even where `;` parts the columns."""
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()
