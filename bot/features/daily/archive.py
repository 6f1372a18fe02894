"""The calendar of a member's dailies, and playing a past one from it. All of it is private."""

from datetime import date

from renderers.cards.calendar import calendar_picture
from seabattle.features.daily import ARCHIVE, archive, calendars
from seabattle.features.daily.calendars import Day, Month
from seabattle.language import _, day_name, month_name
from seabattle.members import preferences
from seabattle.model import Listing

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.offers import buttons_for
from ...screens.screen import Menu, Screen, in_rows
from ...words.archive import (
    ArchiveWords,
    archive_text,
    archive_title,
    day_cell,
    day_text,
    other_month_offers,
)
from ...words.terms import bold, daily_title, dotted, lines
from ..play.entering import send_board
from ..play.one_attempt import UnrankedPresenter

_DAYS_IN_A_MENU = 16
"""A menu takes 25 options, so a month needs two."""


class ArchivePresenter(UnrankedPresenter, ArchiveWords, mode=ARCHIVE):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return dotted(archive_title(), daily_title(game.day) if game.day else None)


@action("archive", "archive-month")
async def show_calendar(request: Request, control: Control) -> None:
    context, user_id = request.context, request.member.id
    day = _day_in(control.detail) if control.detail else None
    month = await calendars.month_of(context, user_id, request.place.home_id, day)
    text_mode = (await preferences.of(context, user_id)).text_mode
    screen = await context.analysis_workers.run(_calendar, month, text_mode)
    await (request.reply.private if control.action == "archive" else request.reply.panel)(screen)


@action("past-daily")
async def play_past_daily(request: Request, control: Control) -> None:
    day = _day_in(request.chosen)
    match_id = await archive.begin(request.context, request.member, request.place, day)
    async with request.enter(match_id) as session:
        await send_board(request, session)


def _calendar(month: Month, text_mode: bool) -> Screen:
    days = [day for day in month.days if day.is_in_archive]
    menus = [
        [_menu(days[at : at + _DAYS_IN_A_MENU])] for at in range(0, len(days), _DAYS_IN_A_MENU)
    ]
    return Screen(
        lines(dotted(bold(archive_title()), month_name(month.first)), archive_text()),
        [*menus, *in_rows(buttons_for(other_month_offers(month)))],
        [] if text_mode else [calendar_picture(list(map(day_cell, month.days)))],
    )


def _menu(days: list[Day]) -> Menu:
    first, last = days[0].date.day, days[-1].date.day
    return Menu(
        _("Play a day: {days}", days=f"{first}–{last}" if last > first else first),
        Control("past-daily", version=first),
        {str(day.date): day_name(day.date) for day in days},
        notes={str(day.date): day_text(day) for day in days},
    )


def _day_in(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise UnknownControl from None
