"""The calendar of a member's dailies, and playing a past one. `archive20260901` is a month."""

from datetime import date
from typing import Literal

from seabattle.engine import RuleSet
from seabattle.features.daily import archive, calendars
from seabattle.features.daily.calendars import Day
from seabattle.language import _, day_name, month_name, weekday_name

from ...words.archive import archive_text, archive_title, day_cell, day_text, other_month_offers
from ...words.offers import Offer
from ...words.terms import dotted
from ..commands import Command, buttons_for
from ..scenes import Address, Json, Scene, Visit, opens
from ..sheets import buttons, section, sheet, text
from .game import open_game


@opens("archive", for_members=True)
async def _open(visit: Visit, address: Address) -> Scene:
    return await _calendar(visit, address.day)


class ShowCalendar(Command):
    do: Literal["archive", "archive-month"]
    day: date | None = None

    async def run(self, visit: Visit) -> Scene:
        return await _calendar(visit, self.day)


class PlayPastDaily(Command):
    do: Literal["past-daily"]
    day: date

    async def run(self, visit: Visit) -> Scene:
        place = await visit.place_to_play()
        game = await archive.begin(visit.context, visit.member, place, self.day)
        return await open_game(visit, game)


async def _calendar(visit: Visit, day: date | None) -> Scene:
    month = await calendars.month_of(visit.context, visit.member.id, visit.held.place.home_id, day)
    key = {one.value: one.label for one in (RuleSet.CLASSIC, RuleSet.SONAR)}
    calendar = {
        "kind": "calendar",
        "weekdays": [weekday_name(weekday, short=True) for weekday in range(7)],
        "first_weekday": month.first.weekday(),
        "days": list(map(_day, month.days)),
        "key": key | {"par": _("Par or better")},
    }
    return sheet(
        f"archive{month.first:%Y%m%d}",
        archive_title(),
        section(
            month_name(month.first),
            calendar,
            buttons(other_month_offers(month)),
            text(archive_text(), style="footnote"),
        ),
    )


def _day(day: Day) -> Json:
    play = Offer("past-daily", dotted(day_name(day.date), day_text(day)), {"day": str(day.date)})
    drawn = day_cell(day)._asdict() | {"date": day.date.day}
    return buttons_for([play])[0] | drawn | {"is_open": day.is_in_archive}
