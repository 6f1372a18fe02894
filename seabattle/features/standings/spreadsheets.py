"""Exporting a server's tables for a spreadsheet, without members who opted out or are excluded."""

import csv
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterable, Sequence
from datetime import datetime
from io import BytesIO, StringIO
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook

from seabattle.engine import BATTLE_RULE_SETS
from seabattle.features.computer import records
from seabattle.features.daily import daily_scores, puzzles, seasons, streaks
from seabattle.features.daily.seasons import Span, points_for
from seabattle.features.duel import ratings
from seabattle.members import rankings
from seabattle.members.rankings import Ranking, Standing
from seabattle.privacy.exports import EXPORT_QUEUE, LARGEST_PLAIN_FILE
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.days import ONE_DAY

LARGEST_ZIP = 8_000_000
"""In bytes. Discord takes 10 MiB a file, and 25 MiB a message."""
MOST_WORKBOOK_ROWS = 50_000
"""A workbook's size is known only once it is closed. This many rows fit, whatever the names."""

_WORKBOOK = "seabattle-tables.xlsx"
_ROWS_AT_A_TIME = 500
_FORMULA_OR_NUMBER = re.compile(r"\s*[=+\-@]|[\d\W]*\d[\d\W]*$")

_Row = Sequence[Any]
"""The cells of one row. The first is a member's name."""


class Export(NamedTuple):
    files: dict[str, bytes]
    """Each file's content, by its name."""
    shortened: list[str]
    """The names of the files that were cut short. They lose their oldest dates and last places."""


class _Part(NamedTuple):
    """One leaderboard within a table, and the cells that all its rows share, such as its date."""

    ranking: Ranking
    shared: dict[str, Any]


class _Table(NamedTuple):
    """One CSV file, and one sheet of the workbook."""

    name: str
    columns: Sequence[str]
    parts: Iterable[_Part]

    @property
    def header(self) -> _Row:
        return "name", "member", "place", *self.columns


class _Workbook:
    """An Excel workbook that keeps its rows in temporary files, so it needs little memory.

    Every method reads or writes those files, so call them on a worker thread.
    """

    def __init__(self, folder: str, now: datetime) -> None:
        self.is_shortened = False
        self._file, self._rows_left = BytesIO(), MOST_WORKBOOK_ROWS
        options = {"constant_memory": True, "tmpdir": folder, "default_date_format": "yyyy-mm-dd"}
        self._book = Workbook(self._file, options)
        self._book.set_properties({"created": now})

    def start_sheet(self, table: _Table, tables_left: int) -> None:
        """Start the table's sheet, which may use an equal share of the rows that are left."""
        self._sheet = self._book.add_worksheet(table.name)
        self._sheet.set_column(0, 1, 26, self._book.add_format({"num_format": "@"}))  # As text.
        self._sheet.set_column(2, len(table.header) - 1, 13)
        self._sheet.freeze_panes(1, 0)
        self._sheet.write_row(0, 0, table.header, self._book.add_format({"bold": True}))
        self._row, self._last_row = 0, self._rows_left // tables_left

    def add_rows(self, rows: list[_Row]) -> None:
        room = self._last_row - self._row
        self.is_shortened |= len(rows) > room
        for cells in rows[:room]:
            self._row += 1
            self._rows_left -= 1
            for column, cell in enumerate(cells):
                # `write` would make a formula of "=1+1", and a link of an address.
                write = self._sheet.write_string if isinstance(cell, str) else self._sheet.write
                write(self._row, column, cell)

    def finish(self) -> bytes:
        self._book.close()
        return self._file.getvalue()


async def export(context: Context, guild_id: int) -> Export:
    """Export a server's tables as one workbook and as CSV files, which are zipped if large.

    There are no files if every table is empty.
    """
    run, packed = context.analysis_workers.run, BytesIO()
    shortened, filled = [], []
    async with EXPORT_QUEUE.slot(context, guild_id):
        tables = await _tables(context, guild_id)
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            ZipFile(packed, "w", ZIP_DEFLATED) as archive,
        ):
            workbook = await run(_Workbook, folder, context.now())
            for done, table in enumerate(tables):
                name, tables_left = f"{table.name}.csv", len(tables) - done
                full_at = packed.tell() + (LARGEST_ZIP - packed.tell()) // tables_left
                await run(workbook.start_sheet, table, tables_left)
                with archive.open(name, "w") as file:
                    # Without a byte-order mark, Excel takes the file for a Western code page.
                    file.write(BOM_UTF8)
                    _write_csv(file, [table.header])
                    async for rows in _batches(context, table):
                        if packed.tell() > full_at:
                            shortened.append(name)
                            break
                        await run(_write_csv, file, rows)
                        await run(workbook.add_rows, rows)
                        filled.append(name)
            content = await run(workbook.finish)
        files = await run(_csv_files, packed, filled)
    if shortened or workbook.is_shortened:
        shortened.append(_WORKBOOK)
    return Export({**files, _WORKBOOK: content} if files else {}, shortened)


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula or a number.

    >>> [as_text(name) for name in ("=1+1", "@ann", "007", "ann-7")]
    ["'=1+1", "'@ann", "'007", 'ann-7']
    """
    return f"'{name}" if _FORMULA_OR_NUMBER.match(unicodedata.normalize("NFKC", name)) else name


async def _tables(context: Context, guild_id: int) -> list[_Table]:
    async with context.database.read_slowly() as connection:
        today = await zones.today_in(context, connection, guild_id)
        months, weeks = [await seasons.played(connection, guild_id, span) for span in Span]
        days = sorted(await daily_scores.days_played(connection, guild_id), reverse=True)
        by_date = await puzzles.between(connection)
    totals = "points", "days", "shots", "sonar_days", "sonar_shots"
    return [
        _Table(
            "ratings",
            ("rules", "rating", "established", "played", "won"),
            (_Part(ratings.by_rating(guild_id, one), {"rules": one}) for one in BATTLE_RULE_SETS),
        ),
        _Table(
            "records",
            ("rules", "level", "fewest_shots", "best_seconds", "won"),
            (_Part(records.by_record(guild_id, one), {"rules": one}) for one in BATTLE_RULE_SETS),
        ),
        _Table(
            "streaks",
            ("streak", "best_streak"),
            [_Part(streaks.by_streak(guild_id, today - ONE_DAY), {})],
        ),
        _Table(
            "months",
            ("month", *totals),
            (_Part(seasons.by_points(guild_id, m), {"month": f"{m.first:%Y-%m}"}) for m in months),
        ),
        _Table(
            "weeks",
            ("monday", *totals),
            (_Part(seasons.by_points(guild_id, w), {"monday": w.first}) for w in weeks),
        ),
        _Table(
            "dailies",
            ("date", "shots", "par", "points", "seconds", "rules"),
            (
                _Part(daily_scores.by_day(guild_id, d), {"date": d, "puzzle": by_date.get(d)})
                for d in days
            ),
        ),
    ]


async def _batches(context: Context, table: _Table) -> AsyncIterator[list[_Row]]:
    """Read a table's rows a few hundred at a time, so that other queries can run in between."""
    for part in table.parts:
        skip, last = 0, None
        while skip % _ROWS_AT_A_TIME == 0:
            async with context.database.read_slowly() as connection:
                rows = await rankings.stretch(
                    connection, part.ranking, skip, _ROWS_AT_A_TIME, after=last
                )
            if not rows:
                break
            yield [_cells(row, part, table.columns) for row in rows]
            skip, last = skip + len(rows), rows[-1]


def _cells(row: Standing, part: _Part, columns: Sequence[str]) -> _Row:
    figures = row.figures | part.shared
    if "rating" in figures:
        figures["rating"] = round(figures["rating"])
    if puzzle := figures.get("puzzle"):
        points = points_for(figures["shots"], puzzle)
        figures |= {"par": puzzle.par, "rules": puzzle.rule_set, "points": points}
    # An id is written as a mention, since a spreadsheet would round a number that long.
    return [
        row.name,
        f"<@{row.user_id}>" if row.user_id else "",
        row.place,
        *map(figures.get, columns),
    ]


def _write_csv(file: IO[bytes], rows: list[_Row]) -> None:
    """Write rows as CSV. Each name is quoted, so it stays whole where `;` separates columns."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_text(name), *rest] for name, *rest in rows)
    file.write(text.getvalue().encode())


def _csv_files(packed: BytesIO, filled: list[str]) -> dict[str, bytes]:
    """Unzip the files that have rows, or return the whole zip if they are too large for that."""
    with ZipFile(packed) as archive:
        if sum(entry.file_size for entry in archive.infolist()) <= LARGEST_PLAIN_FILE:
            return {name: archive.read(name) for name in dict.fromkeys(filled)}
    return {"seabattle-tables.zip": packed.getvalue()}
