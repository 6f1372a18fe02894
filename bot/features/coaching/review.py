"""`/seabattle review`: a finished game's review, in private, one card at a time."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from discord import ButtonStyle
from discord.utils import format_dt

from renderers import (
    Picture,
    habits_picture,
    heat_picture,
    replay_picture,
    review_picture,
)
from renderers.boards.heat import describe_habits
from seabattle.ai import ShotReview
from seabattle.ai.review.lessons import Lesson
from seabattle.engine import Level, Outcome
from seabattle.features.coaching.accuracy import REVIEW_QUEUE
from seabattle.features.coaching.reviews import Access, Report, expert_shots, open_review
from seabattle.language import _, marked, phrase
from seabattle.model.refusals import NextStep, NoGame
from seabattle.play import current, lobby

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import buttons_for
from ...screens.screen import ROW_WIDTH, Button, Row, Screen, card, in_rows
from ...screens.wording import fair_play_lines, small
from ...words.coaching import (
    advice_text,
    better_shot_text,
    highlights,
    lesson_text,
    review_offers,
    review_text,
    review_title,
    shot_label,
    shot_title,
)
from ...words.terms import bold, dotted, lines
from ..play.presenter import present

_SIDES = {"0": 0, "1": 1}
HIGHLIGHTS, SUMMARY = "highlights", "summary"
SHOT = "shot"


@command("review", marked("Go over your last game: skill, luck and advice"))
async def review_command(request: Request) -> None:
    match_id = await lobby.last_finished(request.context, request.member.id)
    if match_id is None:
        raise NoGame(phrase("You have no finished game to review."), next_step=NextStep.NEW_GAME)
    note = None
    if await current.game_id(request.context, request.member.id, request.place):
        note = _("This is your last finished game. The one under way can be reviewed when it ends.")
    await request.reply.private(await _review(request, match_id, None, note=note))


@action("review")
async def review(request: Request, control: Control) -> None:
    await request.reply.private(await _review(request, control.subject, _SIDES.get(control.detail)))


@action("review-other")
async def review_other(request: Request, control: Control) -> None:
    """Replace the review that is showing with the other player's."""
    await request.reply.panel(await _review(request, control.subject, _SIDES.get(control.detail)))


@action("review-page")
async def turn_page(request: Request, control: Control) -> None:
    side = _SIDES.get(str(control.version))
    await request.reply.panel(await _review(request, control.subject, side, control.detail))


async def _review(
    request: Request,
    match_id: int,
    side: int | None,
    page: str = HIGHLIGHTS,
    note: str | None = None,
) -> Screen:
    request.log_prefix = f"game {match_id}: "
    context = request.context
    async with REVIEW_QUEUE.slot(context, request.member.id):
        access, report = await open_review(context, match_id, request.member, side, request.place)
        pages = ReviewPages(access, report, context.turn_workers.pause_if_busy)
        if page == SUMMARY:
            pages.expert_shots = await expert_shots(context, access)
        return await context.analysis_workers.run(pages.screen, page, note)


class _Card(NamedTuple):
    title: str | None
    text: str | None
    picture: Picture | None = None


class ReviewPages:
    """The pages of one review. Only the page that is asked for is drawn."""

    def __init__(self, access: Access, report: Report, checkpoint: Callable[[], None]) -> None:
        """`checkpoint` is called between the frames of the replay."""
        self._access, self._view, self._report = access, access.view, report
        self._presenter, self._checkpoint = present(access.view), checkpoint
        self.expert_shots = 0.0
        """Only the summary needs it."""

    def screen(self, page: str, note: str | None = None) -> Screen:
        pages = self._pages()
        page = page if page in pages else HIGHLIGHTS
        title, text, picture = pages[page][1]()
        return Screen(
            lines(self._which_game(), small(note)),
            self._buttons({name: label for name, (label, _draw) in pages.items()}, page),
            [picture] if picture else [],
            [card(title, text, picture)],
        )

    def _buttons(self, labels: dict[str, str], page: str) -> list[Row]:
        """The buttons under a page. To fit a phone, the costliest shots sit behind Mistakes."""
        tabs = {
            name: Button(label, self._control(name), ButtonStyle.primary, disabled=name == page)
            for name, label in labels.items()
        }
        shots = [tabs.pop(name) for name in labels if name.startswith(SHOT)]
        rest = [tab for tab in tabs.values() if not tab.disabled]
        rest += buttons_for(review_offers(self._access))
        if page.startswith(SHOT):
            return [shots if len(shots) <= ROW_WIDTH else _neighbours(shots), *in_rows(rest)]
        return in_rows([first._replace(label=_("Mistakes")) for first in shots[:1]] + rest)

    def _pages(self) -> dict[str, tuple[str, Callable[[], _Card]]]:
        """Each page's label and how to draw it, by the name that its button carries."""
        review, pages = self._report.review, {HIGHLIGHTS: (_("Highlights"), self._highlights)}
        pages[SUMMARY] = _("Summary"), self._summary
        if review.advice:
            pages["advice"] = _("Advice"), lambda: _Card(_("Advice"), advice_text(review))
        for shot in review.costliest:
            pages[f"{SHOT}{shot.index}"] = shot_label(shot), partial(self._mistake, shot)
        if self._presenter.wants_picture:
            pages["replay"] = _("Replay"), self._replay
        if self._report.lesson:
            pages["nemesis"] = Level.NEMESIS.label, partial(self._lesson, self._report.lesson)
        if proof := lines(*fair_play_lines(self._view)):
            pages["proof"] = _("Fair play"), lambda: _Card(_("Fair play"), proof)
        return pages

    def _highlights(self) -> _Card:
        """The best moment and one lesson, with a picture of the first."""
        shown = highlights(self._report.review)
        text = "\n\n".join(lines(bold(one.heading), one.text) for one in shown)
        shot = shown[0].shot
        return _Card(None, text, self._chances_before(shot) if shot else None)

    def _summary(self) -> _Card:
        shots = self._report.review.shots
        text = review_text(
            self._presenter.name(self._view.own_side), self._report, self.expert_shots
        )
        if not self._presenter.wants_picture:
            return _Card(review_title(), text)
        luck = accumulate((one.shot.outcome is not Outcome.MISS) - one.chance for one in shots)
        return _Card(None, text, review_picture([one.accuracy for one in shots], list(luck)))

    def _mistake(self, shot: ShotReview) -> _Card:
        return _Card(shot_title(shot), better_shot_text(shot), self._chances_before(shot))

    def _chances_before(self, shot: ShotReview) -> Picture | None:
        if not self._presenter.wants_picture:
            return None
        known = self._report.chart.before(shot.known)
        salvo = [one.shot.square for one in self._report.review.shots if one.known == shot.known]
        heading = _("SHOT {number}", number=shot.index + 1)
        return heat_picture(known, shot.chances, shot.best, shot.shot.square, heading, salvo)

    def _replay(self) -> _Card:
        view = self._view
        sides = self._presenter.sides(view.side if self._access.is_own else None)
        replay = replay_picture(view.board, sides, 1 - view.own_side, self._checkpoint)
        return _Card(_("Replay"), None, replay)

    def _lesson(self, lesson: Lesson) -> _Card:
        title, text = _("What Nemesis has learnt"), lesson_text(lesson)
        if not lesson.fleets:
            return _Card(title, text)
        if self._presenter.wants_picture:
            return _Card(title, text, habits_picture(lesson.chances, self._view.rules.size))
        return _Card(title, lines(text, describe_habits(lesson.chances)))

    def _which_game(self) -> str:
        view, presenter = self._view, self._presenter
        ended = format_dt(view.ended_at, "f") if view.ended_at else None
        whose = _(
            "These are {name}'s shots, and the advice is to them.",
            name=presenter.name(view.own_side),
        )
        return lines(
            small(dotted(presenter.heading(), ended)),
            presenter.verdict() if self._access.is_own else whose,
        )

    def _control(self, page: str) -> Control:
        return Control("review-page", self._view.id, self._view.own_side, page)


def _neighbours(shots: list[Button]) -> list[Button]:
    """Previous and Next, round the one of these buttons whose page is showing."""
    at = next(index for index, button in enumerate(shots) if button.disabled)
    turns = {at - 1: _("Previous"), at + 1: _("Next")}
    return [shots[to]._replace(label=label) for to, label in turns.items() if 0 <= to < len(shots)]
