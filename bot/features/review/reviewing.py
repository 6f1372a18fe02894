"""Asking for a review, which is always private."""

from seabattle.coaching.reviews import open_review
from seabattle.language import _, marked, phrase
from seabattle.model.refusals import NextStep, NoGame
from seabattle.sessions import current, lobby

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Screen
from .screens import SUMMARY, ReviewPages

_SIDES = {"0": 0, "1": 1}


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
    request: Request, match_id: int, side: int | None, page: str = SUMMARY, note: str | None = None
) -> Screen:
    request.log_prefix = f"game {match_id}: "
    context = request.context
    async with context.queues.reviews.turn(request.member.id):
        access, report = await open_review(context, match_id, request.member, side, request.place)
        pages = ReviewPages(access, report, context.turn_workers.let_pass)
        return await context.analysis_workers.run(pages.screen, page, note)
