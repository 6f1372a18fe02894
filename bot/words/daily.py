"""What the daily says and offers."""

from datetime import date

from renderers import Side, shots_as_emoji
from seabattle.engine import RuleSet
from seabattle.features.daily import DAILY, daily_results, puzzles, streak_reminders
from seabattle.features.daily.daily_results import Result
from seabattle.features.daily.daily_scores import day_of
from seabattle.language import _, day_name, ngettext
from seabattle.play import sharing
from seabattle.play.session import Session
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.days import GRACE, Puzzle
from seabattle.times.local_time import end_of

from .archive import archive_offer
from .game import OneAttemptWords
from .offers import FrontEnd, Offer, Shortcut, Tone
from .sonar import practice_offer
from .standings import table_offer
from .terms import against_par, bold, daily_title, dotted, lines, points_text


class DailyWords(OneAttemptWords, mode=DAILY):
    score: Result | None = None
    is_shared = may_remind = False

    def title(self) -> str:
        return daily_title(day_of(self.view))

    def subtitle(self) -> str:
        return sonar_text(day_of(self.view)) if self.view.rules.shows_counts else super().subtitle()

    def heading(self) -> str:
        return dotted(self.title(), day_name(day_of(self.view)))

    def sides(self, viewer: int | None = None) -> tuple[Side, Side]:
        fleet = Side(_("DAILY FLEET"), _("The daily fleet"))
        return fleet, fleet

    def out_of_time(self) -> str:
        return _("Time ran out on this fleet. There is a new one every day.")

    @property
    def is_past_its_day(self) -> bool:
        """Whether the latest shot came after the next day's fleet was out."""
        timer = self.view.timer
        return timer.since >= timer.deadline - GRACE

    async def load_details(self, context: Context) -> None:
        await super().load_details(context)
        self.par = (await puzzles.puzzle_for(context, day_of(self.view))).par

    async def shared_text(self, context: Context, name: str) -> str:
        puzzle = await puzzles.puzzle_for(context, day_of(self.view))
        told = dotted(
            bold(self.escape(name)),
            _("Sea Battle #{number}", number=puzzle.number),
            puzzle.rule_set.label if puzzle.is_sonar else None,
            against_par(self.view.shots_fired, puzzle.par),
        )
        return lines(told, shots_as_emoji(self.view.board.target_of(0)))

    async def load_result(self, context: Context, session: Session) -> None:
        view, member, place = self.view, session.member, session.place
        if view.winner is not None:
            self.score = score = await daily_results.result_in(context, view, member, place)
            self.standing = [against_par(view.shots_fired, score.puzzle.par), *self.placings(score)]
            self.is_shared = await sharing.is_shared(context, session, place)
            self.may_remind = await streak_reminders.is_on_offer(context, member.id, place)
            if score.puzzle.day >= score.today:
                zone = await zones.look_up(context, place.home_id)
                self.next_fleet_at = end_of(score.puzzle.day, zone)

    def playing_offers(self) -> list[Offer]:
        today = [today_offer(day_of(self.view))] if self.is_past_its_day else []
        return [*super().playing_offers(), *today]

    def called_off_offers(self) -> list[Offer]:
        return [today_offer(day_of(self.view))]

    def ending_offers(self) -> list[Offer]:
        if (score := self.score) is None:
            return self.called_off_offers()
        offers = [self.share_offer(is_done=self.is_shared), *self.review_offers()]
        if self.may_remind:
            remind = reminder_offer(on=True)
            offers += [remind, self.offer("remind", remind.label).only(FrontEnd.PAGE)]
        if score.league:
            offers.append(table_offer(score.league.month))
        if score.puzzle.is_sonar:
            offers.append(practice_offer())
        offers.append(archive_offer())
        if score.puzzle.day < score.today:
            offers.append(today_offer(score.today))
        return offers

    def placings(self, result: Result) -> list[str]:
        """A finished daily's place that day and its points in the league, then the streak."""
        if result.is_removed:
            standing = _("This server's admins have left this score out of its tables.")
        else:
            points = result.league.points if result.league else 0
            standing = dotted(
                _("Place **{place}** of {all}", place=result.place, all=result.entrants)
                if result.place
                else None,
                f"⭐ {points_text(points)}" if points else None,
            )
        streak = ngettext(
            "🔥 Streak: {count} day · best {best}",
            "🔥 Streak: {count} days · best {best}",
            result.streak,
            best=result.best_streak,
        )
        return [standing, streak] if standing else [streak]


def daily_heading(puzzle: Puzzle, *, with_date: bool = True) -> str:
    when = day_name(puzzle.day) if with_date else None
    sonar = sonar_text(puzzle.day) if puzzle.is_sonar else None
    return dotted(daily_title(puzzle.day), when, sonar, _("par {par}", par=puzzle.par))


def sonar_text(day: date) -> str:
    """What a date's Sonar is called: "Sonar (Hard)"."""
    return f"{RuleSet.SONAR.label} ({puzzles.sonar_level(day).label})"


def today_offer(day: date, under: str = "") -> Offer:
    """The offer to play today's daily, whatever `day` is.

    `day` only identifies the daily post. Any other public message says what it is `under`, so that
    it is not taken for that post.
    """
    post = f"{day}.{under}" if under else str(day)
    return Offer("today", Shortcut.DAILY.label, {"post": post}, Tone.MAIN)


def reminder_offer(*, on: bool) -> Offer:
    """The offer to turn streak reminders on, or off."""
    label = _("Remind me") if on else _("Stop reminding me")
    return Offer("remind", label, {"on": on}, only_on=FrontEnd.DISCORD)


def reminder_text(channel_id: int) -> str:
    """What a member is told once they have asked for streak reminders."""
    return _(
        "🔔 If your streak is still at risk {hours} hours before the day ends, I will ping you "
        "in {channel}.",
        hours=streak_reminders.HOURS_AHEAD,
        channel=f"<#{channel_id}>",
    )
