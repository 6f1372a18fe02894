"""The Join the hunt button, which begins a member's go or brings it back."""

from bot.features.game.entering import send_board
from bot.features.hunt import posting
from bot.interactions.request import Request
from bot.screens.controls import Control, UnknownControl
from seabattle.community import hunt_posts
from seabattle.sessions import hunts


async def join(request: Request, control: Control) -> None:
    """Where the bot cannot edit the post by itself, each click on it is the chance to."""
    context, place, clicked_id = request.context, request.place, request.reply.clicked_id
    hunt = await hunts.load(context, control.subject)
    if clicked_id is None or request.reply.is_on_private_message or place != hunt.place:
        raise UnknownControl
    if not hunt.message_id or place.kind is not hunt.place.kind:
        await hunt_posts.record(context, hunt.id, place, hunt.message_id or clicked_id)
    is_overdue = hunt.is_closed or context.now() >= hunt.timer.deadline
    if is_overdue:
        await hunts.wake(context, hunt.id)
    can_edit_later = place.has_bot and request.interaction.app_permissions.view_channel
    if is_overdue or not can_edit_later:
        await posting.update_clicked(request, hunt.id)
    async with request.enter(await hunts.join(context, hunt.id, request.member)) as session:
        await send_board(request, session)
