"""A server's leaderboards. A subject has the board, any season and the page: `week20260105.2`."""

from datetime import date, datetime
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from seabattle.features.standings import leaderboards
from seabattle.features.standings.leaderboards import Leaderboard, Table
from seabattle.language import _
from seabattle.members import access
from seabattle.members.rankings import Standing

from ...words.leaderboards import (
    empty_text,
    figures_of,
    how_ranked,
    is_final,
    table_title,
    title_of,
)
from ...words.names import visible
from ...words.offers import Offer
from ...words.terms import season_name
from ..commands import Command
from ..scenes import Address, Scene, Visit, opens
from ..sheets import Option, TableRow, choice, pager, section, sheet, table, text

_MOST_SEASONS = 60


async def _open(board: Leaderboard | None, visit: Visit, address: Address) -> Scene:
    return await _table_sheet(visit, board, address.day, address.part or 0)


opens("tables", for_members=True)(partial(_open, None))
for _board in Leaderboard:
    opens(_board, for_members=True)(partial(_open, _board))


async def _table_sheet(
    visit: Visit, board: Leaderboard | None, day: date | None, number: int
) -> Scene:
    context, place, user_id = visit.context, visit.held.place, visit.member.id
    await access.require_in_channel(context, place, user_id)
    found = await leaderboards.look_up(context, place.home_id, user_id, board, number, when=day)
    page, now, sends = found.page, context.now(), Offer("open", "", {"subject": None})
    shown = _subject(found.board, found.season.first if found.season else None)
    boards = [Option(one, title_of(one)) for one in Leaderboard]
    seasons = [
        Option(_subject(found.board, one.first), season_name(one))
        for one in dict.fromkeys([*found.seasons[:_MOST_SEASONS], found.season])
        if one
    ]
    listed = [*page.rows, *([page.own] if page.own and page.own not in page.rows else [])]
    return sheet(
        f"{shown}.{page.number}",
        _("Leaderboards"),
        section(
            "",
            choice("board", _("Leaderboard"), boards, found.board, sends, "menu"),
            choice("season", _("Season"), seasons, shown, sends, "menu") if seasons[1:] else None,
        ),
        section(
            table_title(found),
            table(_row(found, one, now) for one in listed) or text(empty_text(found, now)),
            pager(f"{shown}.", page.number, page.pages),
            text(how_ranked(found), style="footnote"),
        ),
    )


def _row(found: Table, row: Standing, now: datetime) -> TableRow:
    place = "👑" if is_final(found, now) and row.place == 1 else str(row.place)
    figures = figures_of(found.board, row, now)
    profile = Offer("stats-page", "", {"member": str(row.user_id)}) if row.user_id else None
    return TableRow(visible(row.name), place, *figures, is_own=row == found.page.own, opens=profile)


def _subject(board: Leaderboard, day: date | None) -> str:
    return f"{board}{day:%Y%m%d}" if day else f"{board}0"


class ShowSeason(Command):
    """Open a season's table, named as in `month.2026-01-01`."""

    do: Literal["page"]
    season: Annotated[str, Field(pattern=r"^(week|month)\.[0-9]{4}-[0-9]{2}-[0-9]{2}$")]

    async def run(self, visit: Visit) -> Scene:
        span, first = self.season.split(".")
        return await _open(Leaderboard(span), visit, Address(int(first.replace("-", "")), 0))
