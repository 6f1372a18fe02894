"""The ways to the touch board: private links that sign their owner in, and the Activity."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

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


def page_button(context: Context, event: Event) -> list[Button]:
    """The Open board button of an event's post, if the touch board is on in its server."""
    is_on = context.offers_touch_board(event.place.guild_id)
    return [Button(_("Open board"), Control("event-page", event.id))] if is_on else []


@action("open-board", can_defer=False)
async def open_board(request: Request, control: Control) -> None:
    context, member = request.context, request.member
    view = await watching.look_from(context, control.subject, member, request.place)
    await send_link(request, Subject.game(view.id), to_watch=view.side is None)


@action("open-home", can_defer=False)
async def open_home(request: Request, control: Control) -> None:
    await send_link(request, None, to_watch=False)


async def send_with_way_home(request: Request, screen: Screen) -> None:
    """Send a private screen, with a link to the page's home if the host serves it.

    An Activity can be launched only by a button, so it gets one instead.
    """
    context, label = request.context, _("Open board")
    if not ((board := context.touch_board) and context.offers_touch_board(request.place.guild_id)):
        await request.reply.private(screen)
        return
    if board.is_reachable and not board.is_activity:
        await names.correct(context, request.place.home_id, request.member)
        code = await passes.new_link(context, request.member, request.place, "")
        with _unless_link_is_refused():
            link = Link(label, board.link(code, ""))
            await request.reply.private(replace(screen, rows=[*screen.rows, [link]]))
            return
    button = Button(label, Control("open-home"))
    await request.reply.private(replace(screen, rows=[*screen.rows, [button]]))


async def send_link(request: Request, subject: Subject | None, *, to_watch: bool) -> None:
    """Open the page at a subject or its home: as any Activity, and by a link in any case.

    Discord may refuse a launch and tell only the member's own app.
    """
    context, member, reply = request.context, request.member, request.reply
    board = context.require_touch_board(request.place.guild_id)
    opens = str(subject or "")
    if subject and to_watch:
        await access.allow(context, member.id, request.place, subject)
    await names.store(context, request.place, member)
    code = await passes.new_link(context, member, request.place, opens)
    if board.is_activity:
        with suppress(Undelivered):
            if instance := await reply.launch_activity():
                await passes.note_launch(context, instance, member, request.place, opens)
    url, link = board.url, board.link(code, opens)
    text = lines(
        _("This link signs you in, so keep it to yourself. It works once, for 10 minutes."),
        small(
            _("On another device, go to {url} and type {code}", url=f"<{url}>", code=f"`{code}`")
        ),
    )
    with _unless_link_is_refused():
        await reply.private(Screen(text, [[Link(_("Open board"), link)]]))
        return
    await reply.private(lines(f"<{link}>", text))


@contextmanager
def _unless_link_is_refused() -> Iterator[None]:
    """Carry on after the block if Discord refuses a link button, as it does some hosts' names."""
    try:
        yield
    except Undelivered as failure:
        if failure.code != BAD_BODY:
            raise


@action("sign-out")
async def sign_out(request: Request, control: Control) -> None:
    request.require_owner(control)
    await passes.sign_out_everywhere(request.context, request.member.id)
    await request.reply.private(signed_out().translated())
