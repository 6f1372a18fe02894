"""The Share button, which posts a win in the channel, once."""

from seabattle.language import _
from seabattle.play.sharing import sharing
from seabattle.posts import named_messages

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from .entering import clicked_game, update_board
from .presenter import present


@action("share")
async def share(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    context, place = request.context, request.place
    async with clicked_game(request, control) as session:
        async with sharing(context, session, place) as is_first:
            if session.view.is_private:
                await update_board(request, session)  # Which greys the button out.
            if is_first:
                async with request.in_public():
                    screen = await present(session.view).shared_result(context, request.member.name)
                handle = await request.reply.public(screen)
                await named_messages.note_shared(
                    context, session.member.id, place, handle.message_id
                )
        if not (is_first or session.view.is_private):
            await request.reply.private(_("You have shared that here already."))
