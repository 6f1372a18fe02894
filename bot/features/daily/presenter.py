"""How a member's go at the daily is shown. All of it is private but the shared line."""

from discord import ButtonStyle

from renderers import share_line
from seabattle.community import daily_results, sharing
from seabattle.community.daily_results import Result
from seabattle.language import _
from seabattle.model import Listing, Mode
from seabattle.modes.daily import day_of
from seabattle.sessions import puzzles
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session
from seabattle.times.days import GRACE, Puzzle

from ...screens.controls import Action
from ...screens.screen import Button, Screen
from ...words.narrators import DailyNarrator
from ...words.terms import against_par, daily_title, dotted, duration, lines
from ..game import keypad
from ..game.one_attempt import OneAttemptPresenter
from ..seasons.wording import table_button
from . import wording


class DailyPresenter(OneAttemptPresenter, DailyNarrator, mode=Mode.DAILY):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return daily_title(game.day) if game.day else super().listed(game)

    async def private_board(self, context: Context, session: Session) -> Screen:
        view, place = self.view, session.place
        if view.winner is not None:
            result = await daily_results.result_in(context, view, session.member, place.home_id)
            shared = await sharing.is_shared(context, session, place)
            return await context.turn_workers.run(self._result, result, shared)
        puzzle = await puzzles.puzzle_for(context, day_of(view))
        if view.is_over:
            text = lines(wording.heading(puzzle), self.verdict())
            return Screen(text, [[wording.play_today(puzzle.day)]])
        return await context.turn_workers.run(self._hunt, puzzle)

    def result_buttons(self, *, shared: bool) -> list[Button]:
        share = keypad.button(self.view, _("Share"), Action.SHARE, "", ButtonStyle.primary, shared)
        return [share, *self.review_buttons()]

    def shared_result(self, puzzle: Puzzle) -> Screen:
        told = dotted(
            f"**{self.name(0)}**",
            _("Sea Battle #{number}", number=puzzle.number),
            against_par(self.view.shots_fired, puzzle.par),
        )
        return Screen(lines(told, share_line(self.view.board.target_of(0))))

    def _hunt(self, puzzle: Puzzle) -> Screen:
        timer = self.view.timer
        is_next_day = timer.since >= timer.deadline - GRACE
        today = [wording.play_today(puzzle.day)] if is_next_day else []
        return self.attempt_screen(wording.heading(puzzle), today)

    def _result(self, result: Result, shared: bool) -> Screen:
        view = self.view
        score = against_par(view.shots_fired, result.puzzle.par)
        text = lines(
            wording.heading(result.puzzle),
            dotted(_("🏆 **All sunk in {score}**", score=score), duration(view.seconds)),
            *self.placings(result),
        )
        buttons = self.result_buttons(shared=shared)
        if result.league:
            buttons.append(table_button(result.league.month))
        if result.puzzle.day < result.today:
            buttons.append(wording.play_today(result.today))
        return Screen(text, [buttons], self.result_files())
