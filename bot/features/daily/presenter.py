"""How a member's go at the daily is shown. All of it is private but the shared line."""

from seabattle.features.daily import DAILY, puzzles
from seabattle.features.daily.daily_results import Result
from seabattle.features.daily.daily_scores import day_of
from seabattle.language import _
from seabattle.model import Listing
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ...screens.offers import button_for
from ...screens.screen import Screen, in_rows
from ...screens.wording import small
from ...words.daily import DailyWords, daily_heading, today_offer
from ...words.terms import against_par, daily_title, dotted, duration, lines
from ..play.one_attempt import OneAttemptPresenter


class DailyPresenter(OneAttemptPresenter, DailyWords, mode=DAILY):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return daily_title(game.day) if game.day else super().listed(game)

    async def private_board(self, context: Context, session: Session) -> Screen:
        if self.view.is_over:
            await self.load_result(context, session)
        if self.score:
            return await context.turn_workers.run(self._result, self.score)
        puzzle = await puzzles.puzzle_for(context, day_of(self.view))
        if self.view.is_over:
            return Screen(lines(daily_heading(puzzle), self.verdict()), [self.buttons()])
        await self.load_details(context)
        heading = daily_heading(puzzle, with_date=self.is_past_its_day)
        return await context.turn_workers.run(self.attempt_screen, heading)

    async def shared_result(self, context: Context, name: str) -> Screen:
        play = button_for(today_offer(day_of(self.view), "shared"))
        return Screen(await self.shared_text(context, name), [[play]])

    def _result(self, result: Result) -> Screen:
        view = self.view
        score = against_par(view.shots_fired, result.puzzle.par)
        text = lines(
            small(dotted(daily_heading(result.puzzle, with_date=False), duration(view.seconds))),
            _("🏆 **All sunk in {score}**", score=score),
            *self.placings(result),
            small(self.career_line()),
        )
        return Screen(text, in_rows(self.buttons()), self.result_files())
