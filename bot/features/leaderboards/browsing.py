"""Opening a leaderboard, and paging through it."""

from contextlib import nullcontext
from datetime import date

from discord import app_commands

from seabattle.community import leaderboards
from seabattle.community.leaderboards import Leaderboard
from seabattle.language import marked, phrase
from seabattle.model.refusals import NotNow

from ...interactions.actions import action
from ...interactions.commands import Choice, choices_of, command, suggesting
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Screen
from ...words.terms import season_name
from .screens import leaderboard_screen, title_of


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
    await request.reply.public(await _page(request, chosen, season, 0, is_public=True))


@action("leaderboard", "page")
async def browse(request: Request, control: Control) -> None:
    """Turn to another page or board: in place for whoever opened it, and in private for others."""
    is_menu = control.action == "leaderboard"
    board, day = _board_in(request.chosen if is_menu else control.detail)
    is_own = control.subject == request.member.id
    is_public = is_own and not request.reply.is_on_private_message
    screen = await _page(request, board, day, control.version, is_public=is_public)
    await (request.reply.update if is_own else request.reply.private)(screen)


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


async def _page(
    request: Request,
    board: Leaderboard | None,
    when: date | str | None,
    number: int,
    *,
    is_public: bool,
) -> Screen:
    context, guild_id, member = request.context, request.place.home_id, request.member
    table = await leaderboards.look_up(
        context, guild_id, member.id, board, number, when=when, name=member.name
    )
    async with request.in_public() if is_public else nullcontext():
        return leaderboard_screen(table, member, context.now())
