"""What the archive of past dailies says and offers: its calendar, and a game from it."""

from datetime import date

from renderers.cards.calendar import DayCell
from renderers.words import shots_text
from seabattle.features.daily import ARCHIVE, puzzles
from seabattle.features.daily.calendars import Day, Month
from seabattle.features.daily.daily_scores import day_of
from seabattle.language import _, date_name, month_name
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from .game import UnrankedWords
from .offers import Offer, Tone
from .terms import against_par, daily_title, dotted


class ArchiveWords(UnrankedWords, mode=ARCHIVE):
    def title(self) -> str:
        return dotted(archive_title(), daily_title(day_of(self.view)))

    def details(self) -> list[str]:
        return [date_name(day_of(self.view)), *super().details()]

    async def load_details(self, context: Context) -> None:
        await super().load_details(context)
        self.par = (await puzzles.puzzle_for(context, day_of(self.view))).par

    async def load_result(self, context: Context, session: Session) -> None:
        if self.view.winner is not None:
            par = (await puzzles.puzzle_for(context, day_of(self.view))).par
            self.standing = [dotted(against_par(self.view.shots_fired, par), _("unranked"))]

    def called_off_offers(self) -> list[Offer]:
        return [archive_offer(day_of(self.view))._replace(tone=Tone.MAIN)]


def archive_title() -> str:
    return _("Archive")


def archive_text() -> str:
    return _("Play any daily that has closed. It changes no table or streak.")


def day_cell(day: Day) -> DayCell:
    made_par = day.shots is not None and day.par is not None and day.shots <= day.par
    return DayCell(day.date, day.rule_set, day.shots, day.is_ranked, made_par)


def day_text(day: Day) -> str:
    """A day's rule set, and the member's result on it."""
    if day.shots is None:
        return day.rule_set.label
    where = None if day.is_ranked else _("in the archive")
    return dotted(day.rule_set.label, shots_text(day.shots), where)


def archive_offer(day: date | None = None) -> Offer:
    """The offer to open the calendar, at a date's month or else the latest."""
    return Offer("archive", archive_title(), {"day": str(day)} if day else {})


def other_month_offers(month: Month) -> list[Offer]:
    return [
        Offer("archive-month", arrow.format(month_name(day)), {"day": str(day)})
        for day, arrow in ((month.earlier, "‹ {}"), (month.later, "{} ›"))
        if day
    ]
