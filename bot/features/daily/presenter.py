"""How a member's go at the daily is shown. All of it is private but the shared line."""

from renderers import shots_as_emoji
from seabattle.community import daily_results, sharing, streak_reminders
from seabattle.community.daily_results import Result
from seabattle.language import _
from seabattle.model import Listing, Mode
from seabattle.modes.daily import day_of
from seabattle.sessions import puzzles
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session
from seabattle.times.days import GRACE, Puzzle

from ...screens.screen import Screen, in_rows
from ...screens.wording import small
from ...words.narrators import DailyNarrator
from ...words.terms import against_par, daily_title, dotted, duration, lines
from ..play import keypad
from ..play.one_attempt import OneAttemptPresenter
from ..standings.seasons import table_button
from . import wording
from .reminding import switch


class DailyPresenter(OneAttemptPresenter, DailyNarrator, mode=Mode.DAILY):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return daily_title(game.day) if game.day else super().listed(game)

    async def private_board(self, context: Context, session: Session) -> Screen:
        view, place = self.view, session.place
        if view.winner is not None:
            result = await daily_results.result_in(context, view, session.member, place.home_id)
            shared = await sharing.is_shared(context, session, place)
            may_remind = await streak_reminders.is_on_offer(context, session.member.id, place)
            return await context.turn_workers.run(self._result, result, shared, may_remind)
        puzzle = await puzzles.puzzle_for(context, day_of(view))
        if view.is_over:
            text = lines(wording.heading(puzzle), self.verdict())
            return Screen(text, [[wording.play_today(puzzle.day)]])
        return await context.turn_workers.run(self._hunt, puzzle)

    async def shared_result(self, context: Context) -> Screen:
        puzzle = await puzzles.puzzle_for(context, day_of(self.view))
        told = dotted(
            f"**{self.name(0)}**",
            _("Sea Battle #{number}", number=puzzle.number),
            against_par(self.view.shots_fired, puzzle.par),
        )
        text = lines(told, shots_as_emoji(self.view.board.target_of(0)))
        return Screen(text, [[wording.play_today(puzzle.day, "shared")]])

    def _hunt(self, puzzle: Puzzle) -> Screen:
        timer = self.view.timer
        is_next_day = timer.since >= timer.deadline - GRACE
        today = [wording.play_today(puzzle.day)] if is_next_day else []
        return self.attempt_screen(wording.heading(puzzle, with_date=is_next_day), today)

    def _result(self, result: Result, shared: bool, may_remind: bool) -> Screen:
        view = self.view
        score = against_par(view.shots_fired, result.puzzle.par)
        text = lines(
            small(dotted(wording.heading(result.puzzle, with_date=False), duration(view.seconds))),
            _("🏆 **All sunk in {score}**", score=score),
            *self.placings(result),
        )
        buttons = [keypad.share(view, is_done=shared), *self.review_buttons()]
        if may_remind:
            buttons.append(switch(_("Remind me"), on=True))
        if result.league:
            buttons.append(table_button(result.league.month))
        if result.puzzle.day < result.today:
            buttons.append(wording.play_today(result.today))
        return Screen(text, in_rows(buttons), self.result_files())
