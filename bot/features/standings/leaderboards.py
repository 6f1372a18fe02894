"""`/seabattle leaderboard`: a server's rankings, one page at a time."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from datetime import date, datetime
from unicodedata import east_asian_width

from discord import app_commands

from seabattle.features.standings import leaderboards
from seabattle.features.standings.leaderboards import Leaderboard, Table
from seabattle.language import _, marked, phrase
from seabattle.members.rankings import Standing
from seabattle.model import Member
from seabattle.model.refusals import NotNow

from ...delivery.handles import Handle
from ...interactions.actions import action
from ...interactions.commands import Choice, choices_of, command, suggesting
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.names import escape_name
from ...screens.paging import page_text, page_turners
from ...screens.screen import Menu, Row, Screen, in_rows
from ...screens.wording import relative, small
from ...words.leaderboards import (
    empty_text,
    figures_of,
    how_ranked,
    is_final,
    table_title,
    title_of,
)
from ...words.names import visible
from ...words.standings import season_id
from ...words.terms import dotted, lines, season_name

LINE_WIDTH = 32
"""How many letters of a message fit across a narrow phone."""
_SHORTEST_NAME = 6
_MOST_SEASONS = 25


async def _suggest_months(request: Request, text: str) -> list[Choice]:
    months = await leaderboards.months_played(request.context, request.place.home_id)
    names = {f"{month.first:%Y-%m}": season_name(month) for month in months}
    return [
        Choice(name=name, value=value)
        for value, name in names.items()
        if text.casefold() in f"{value} {name}".casefold()
    ]


@command("leaderboard", marked("Who is best in this server"))
@app_commands.describe(
    board=marked("Which one to open first"),
    season=marked("A past month to open instead, such as 2026-01"),
)
@app_commands.choices(board=choices_of(Leaderboard, title_of))
@app_commands.autocomplete(season=suggesting(_suggest_months))
async def leaderboard_command(
    request: Request, board: str | None = None, season: str | None = None
) -> None:
    if season and board not in (None, Leaderboard.MONTH):
        raise NotNow(
            phrase("`season` opens a past month, so it can't go with that `board`. Leave one out.")
        )
    chosen = Leaderboard.MONTH if season else Leaderboard(board) if board else None
    await _show(request, request.reply.public, chosen, season, 0, is_public=True)


@action("leaderboard", "page")
async def browse(request: Request, control: Control) -> None:
    """Turn to another page or board: in place for whoever opened it, and in private for others."""
    is_menu = control.action == "leaderboard"
    board, day = _board_in(request.chosen if is_menu else control.detail)
    is_own = control.subject == request.member.id
    is_public = is_own and not request.reply.is_on_private_message
    answer = request.reply.update if is_own else request.reply.private
    await _show(request, answer, board, day, control.version, is_public=is_public)


def _board_in(text: str) -> tuple[Leaderboard, date | None]:
    """Parse a leaderboard and any date, as in `today` or `month.2026-01-01`."""
    name, _, first = text.partition(".")
    try:
        board, day = Leaderboard(name), date.fromisoformat(first) if first else None
    except ValueError:
        raise UnknownControl from None
    if day and not 2000 <= day.year < 3000:
        raise UnknownControl
    return board, day


async def _show(
    request: Request,
    answer: Callable[[Screen], Awaitable[Handle]],
    board: Leaderboard | None,
    when: date | str | None,
    number: int,
    *,
    is_public: bool,
) -> None:
    context, guild_id, member = request.context, request.place.home_id, request.member
    table = await leaderboards.look_up(
        context, guild_id, member.id, board, number, when=when, name=member.name
    )
    async with request.in_public() if is_public else nullcontext():
        handle = await answer(leaderboard_screen(table, member, context.now()))
    if is_public and not handle.is_private:
        await leaderboards.note_posted(context, request.place, handle.message_id, table, member.id)


def leaderboard_screen(table: Table, caller: Member, now: datetime) -> Screen:
    page, is_over = table.page, is_final(table, now)
    text = lines(
        f"### 🏆 {table_title(table)}",
        *(_row(table, row, now) for row in page.rows),
        None if page.rows else empty_text(table, now),
        f"\n{_own_place(table, caller, now)}",
        _("It closes {when}.", when=relative(table.closes_at))
        if table.closes_at and not is_over
        else None,
        small(" ".join(filter(None, (how_ranked(table), page_text(page.number, page.pages))))),
    )
    return Screen(text, _controls(table, caller, is_over))


def _row(table: Table, row: Standing, now: datetime) -> str:
    """A place, a name and the figure that ranks it. The name is cut to keep that on one line."""
    crown = " 👑" if is_final(table, now) and row.place == 1 else ""
    after = f"{crown} · {figures_of(table.board, row, now)[0]}"
    name, room = visible(row.name), LINE_WIDTH - width_of(f"{row.place}. {after}")
    while width_of(name) > max(room, _SHORTEST_NAME):
        name = name.removesuffix("…")[:-1].rstrip() + "…"
    return f"`{row.place}.` **{escape_name(name)}**{after}"


def width_of(text: str) -> int:
    """About how many letters wide some text is. An emoji or a Chinese character counts as two."""
    return sum(1 + (east_asian_width(char) in "WF") for char in text)


def _own_place(table: Table, caller: Member, now: datetime) -> str:
    """The caller's place, and under it all their figures, for which the rows have no room."""
    page, name = table.page, escape_name(caller.name)
    if page.own is None:
        return _("📍 {name}: not on this board", name=name)
    return lines(
        _("📍 {name}: place {place} of {all}", name=name, place=page.own.place, all=page.entrants),
        small(dotted(*figures_of(table.board, page.own, now))),
    )


def _controls(table: Table, caller: Member, is_over: bool) -> list[Row]:
    page, choose = table.page, Control("leaderboard", caller.id)
    shown = season_id(table.season) if table.season else table.board
    titles = {board.value: title_of(board) for board in Leaderboard}
    rows: list[Row] = [[Menu(_("Leaderboard"), choose, titles, None if is_over else table.board)]]
    seasons = {season_id(one): season_name(one) for one in table.seasons[:_MOST_SEASONS]}
    if seasons.keys() - {shown}:
        # Translators: a season is one week or one month of the league.
        rows.append([Menu(_("Another season"), choose._replace(detail="season"), seasons, shown)])
    turn = Control("page", caller.id, detail=shown)
    return [*rows, *in_rows(page_turners(turn, page.number, page.pages))]
