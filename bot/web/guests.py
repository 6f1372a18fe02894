"""Answering someone who has opened an invitation's link, and has no socket yet."""

from contextlib import suppress

from seabattle.engine import Refusal
from seabattle.features.private_duel import invitations
from seabattle.features.private_duel.guests import GUEST_SESSION_LIFE
from seabattle.language import current_language
from seabattle.members import passes, tickets
from seabattle.model import Subject
from seabattle.model.passes import Pass
from seabattle.model.seats import is_guest
from seabattle.runtime.context import Context

from ..words.names import clean_name
from ..words.private_duel import welcome_words
from .scenes import Json
from .vocabulary import vocabulary, without_markup


async def answer(
    context: Context, code: str, name: str | None, language: str, token: str
) -> tuple[Json, str]:
    """Return what to show, and the guest's session token. `token` is the browser's, or empty.

    The answer has a `problem`, or the `welcome` that asks for a name, or the `subject` to open.
    """
    guest_id = None
    with suppress(Refusal):
        guest_id = (await passes.session(context, passes.digest_of(token))).member.id
    guest_id = guest_id if is_guest(guest_id) else None
    with without_markup(language):
        spoken = {"language": current_language().code, "words": vocabulary()}
        try:
            seat = await invitations.look(context, code, guest_id)
            if seat.guest is None and name is None:
                return {"welcome": welcome_words(seat.host), **spoken}, token
            if seat.guest is None:
                typed = clean_name(name) if name and name.strip() else ""
                seat = await invitations.join(context, code, typed, guest_id)
        except Refusal as refusal:
            return {"problem": refusal.translated(), **spoken}, token
        assert seat.guest is not None
        subject = str(Subject.game(seat.game_id))
        held = Pass(seat.guest, passes.NOWHERE, current_language().code, subject, context.now())
    if guest_id is None:
        token = await passes.new_session(context, held, GUEST_SESSION_LIFE)
    return {"subject": subject, "ticket": tickets.issue(context, held)}, token
