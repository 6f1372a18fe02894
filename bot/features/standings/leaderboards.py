"""`/seabattle leaderboard`: a server's rankings, one page at a time."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from datetime import date, datetime

from discord import app_commands

from renderers.words import days_text, shots_text
from seabattle.engine import Level
from seabattle.features.duel.ratings import Duelist, rating_of
from seabattle.features.standings import leaderboards
from seabattle.features.standings.leaderboards import Leaderboard, Table
from seabattle.language import _, marked, ngettext, number, phrase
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
from ...words.standings import season_id
from ...words.terms import dotted, duration, lines, points_text, rating_text, season_name
from .seasons import best_days_text

_MOST_SEASONS = 25
_BY_RATING = phrase(
    "Rated duels. ? marks a provisional rating. Ratings earned against fewer than three "
    "different opponents rank below the rest."
)
_BY_RECORD = phrase("Hardest level beaten without hints, then fewest shots.")
_BY_POINTS = phrase(
    "A daily earns 30 points at par, one more for each shot under and one fewer for each shot "
    "over, from 1 to 40."
)
_TITLES = {
    "ratings": (phrase("Ratings"), _BY_RATING),
    "records": (phrase("Against the computer"), _BY_RECORD),
    Leaderboard.TODAY: (phrase("Daily · today"), phrase("Fewest shots.")),
    Leaderboard.WEEK: (phrase("Daily · this week"), _BY_POINTS),
    Leaderboard.MONTH: (phrase("Daily · this month"), _BY_POINTS),
    Leaderboard.STREAKS: (phrase("Daily · streaks"), phrase("Days in a row, still unbroken.")),
}


def title_of(board: Leaderboard) -> str:
    rule_set, kind = board.parts
    return dotted(_TITLES[kind][0].translated(), rule_set.label if rule_set else None)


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
    board, page, season = table.board, table.page, table.season
    is_final = table.closes_at is not None and table.closes_at <= now

    notes = (
        _TITLES[board.parts[1]][1].translated(),
        season and best_days_text(season.span),
        page_text(page.number, page.pages),
    )
    title = _("Daily · {season}", season=season_name(season)) if season else title_of(board)
    text = lines(
        f"### 🏆 {title}",
        *(dotted(_named(row, is_final), _figures(board, row, now)) for row in page.rows),
        None if page.rows else _("Nobody scored.") if is_final else _("Nobody is here yet."),
        f"\n{_own_place(table, caller, now)}",
        _("It closes {when}.", when=relative(table.closes_at))
        if table.closes_at and not is_final
        else None,
        small(" ".join(filter(None, notes))),
    )
    return Screen(text, _controls(table, caller, is_final))


def _named(row: Standing, is_final: bool) -> str:
    crown = " 👑" if is_final and row.place == 1 else ""
    return f"`{row.place}.` **{escape_name(row.name)}**{crown}"


def _own_place(table: Table, caller: Member, now: datetime) -> str:
    page, name = table.page, escape_name(caller.name)
    if page.own is None:
        return _("📍 {name}: not on this board", name=name)
    return dotted(
        _("📍 {name}: place {place} of {all}", name=name, place=page.own.place, all=page.entrants),
        None if page.own in page.rows else _figures(table.board, page.own, now),
    )


def _controls(table: Table, caller: Member, is_final: bool) -> list[Row]:
    page, choose = table.page, Control("leaderboard", caller.id)
    shown = season_id(table.season) if table.season else table.board
    titles = {board.value: title_of(board) for board in Leaderboard}
    rows: list[Row] = [[Menu(_("Leaderboard"), choose, titles, None if is_final else table.board)]]
    seasons = {season_id(one): season_name(one) for one in table.seasons[:_MOST_SEASONS]}
    if seasons.keys() - {shown}:
        # Translators: a season is one week or one month of the league.
        rows.append([Menu(_("Another season"), choose._replace(detail="season"), seasons, shown)])
    turn = Control("page", caller.id, detail=shown)
    return [*rows, *in_rows(page_turners(turn, page.number, page.pages))]


def _figures(board: Leaderboard, row: Standing, now: datetime) -> str:
    figures = row.figures
    match board.parts[1]:
        case "ratings":
            current = rating_of(Duelist(*(figures[name] for name in Duelist._fields)), now)
            return dotted(
                rating_text(current.rating, current.is_provisional),
                _("won {won} of {played}", won=figures["won"], played=figures["played"]),
                None if figures["established"] else _("fewer than three opponents"),
            )
        case "records":
            return dotted(
                ngettext(
                    "{level} in {count} shot",
                    "{level} in {count} shots",
                    figures["fewest_shots"],
                    level=Level(figures["level"]).label,
                ),
                ngettext("{count} win", "{count} wins", figures["won"]),
                _("fastest {time}", time=duration(figures["best_seconds"])),
            )
        case Leaderboard.TODAY:
            return dotted(shots_text(figures["shots"]), duration(figures["seconds"]))
        case Leaderboard.WEEK | Leaderboard.MONTH:
            mean = number(figures["shots"] / figures["days"], 1)
            return dotted(
                points_text(figures["points"]),
                days_text(figures["days"]),
                _("average {shots} shots", shots=mean),
            )
        case _:
            return dotted(
                days_text(figures["streak"]), _("best {days}", days=figures["best_streak"])
            )
