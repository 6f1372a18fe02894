"""The Open board button, which answers privately with a link that signs its owner in."""

from contextlib import suppress

from seabattle.features.events.event import Event
from seabattle.language import _
from seabattle.members import access, names, passes
from seabattle.model import Subject
from seabattle.play import watching
from seabattle.runtime.context import Context

from ...delivery.failures import BAD_BODY, Undelivered
from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Button, Link, Screen
from ...screens.wording import small
from ...words.home import signed_out
from ...words.terms import lines


def page_button(context: Context, action: str, event: Event) -> list[Button]:
    """The Open board button of an event's post, if the touch board is on in its server."""
    is_on = context.offers_touch_board(event.place.guild_id)
    return [Button(_("Open board"), Control(action, event.id))] if is_on else []


@action("open-board", can_defer=False)
async def open_board(request: Request, control: Control) -> None:
    context, member = request.context, request.member
    view = await watching.look_from(context, control.subject, member, request.place)
    await send_link(request, Subject.game(view.id), to_watch=view.side is None)


async def send_link(request: Request, subject: Subject, *, to_watch: bool) -> None:
    """Open the page at a subject: as an Activity if there is one, and by a link in any case.

    Discord may refuse a launch and tell only the member's own app.
    """
    context, member, reply = request.context, request.member, request.reply
    board = context.require_touch_board(request.place.guild_id)
    if to_watch:
        await access.allow(context, member.id, request.place, subject)
    await names.store(context, request.place, member)
    code = await passes.new_link(context, member, request.place, str(subject))
    if board.is_activity:
        with suppress(Undelivered):
            if instance := await reply.launch_activity():
                await passes.note_launch(context, instance, member, request.place, str(subject))
    url, link = board.url, board.link(code, str(subject))
    text = lines(
        _("This link signs you in, so keep it to yourself. It works once, for 10 minutes."),
        small(
            _("On another device, go to {url} and type {code}", url=f"<{url}>", code=f"`{code}`")
        ),
    )
    try:
        await reply.private(Screen(text, [[Link(_("Open board"), link)]]))
    except Undelivered as failure:
        if failure.code != BAD_BODY:
            raise
        await reply.private(lines(f"<{link}>", text))  # Buttons refuse some hosts' names.


@action("sign-out")
async def sign_out(request: Request, control: Control) -> None:
    request.require_owner(control)
    await passes.sign_out_everywhere(request.context, request.member.id)
    await request.reply.private(signed_out().translated())
