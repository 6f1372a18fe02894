"""Answering someone who has opened an invitation's link, and has no socket yet."""

from seabattle.engine import Refusal
from seabattle.features.private_duel import guests, invitations
from seabattle.features.private_duel.guests import GUEST_SESSION_LIFE
from seabattle.language import current_language
from seabattle.members import passes, tickets
from seabattle.model import Member, Subject
from seabattle.model.passes import Pass
from seabattle.runtime.context import Context

from ..words.names import clean_name
from ..words.private_duel import welcome_words
from .scenes import Json
from .vocabulary import vocabulary, without_markup


async def answer(context: Context, code: str, name: str | None, language: str, token: str) -> Json:
    """Return a `problem`, or the `welcome` that asks for a name, or the `subject` to open.

    `token` is the browser's secret, which becomes its session. It has that before it joins, so the
    seat is its own even if the answer is lost.
    """
    guest_id = guests.id_for(context, token)
    with without_markup(language):
        spoken = {"language": current_language().code, "words": vocabulary()}
        try:
            seat = await invitations.look(context, code, guest_id)
            if seat.guest is None and name is None:
                return {"welcome": welcome_words(seat.host), **spoken}
            if seat.guest is None:
                typed = clean_name(name) if name and name.strip() else ""
                seat = await invitations.join(context, code, Member(guest_id, typed))
        except Refusal as refusal:
            return {"problem": refusal.translated(), **spoken}
        assert seat.guest is not None
        subject = str(Subject.game(seat.game_id))
        held = Pass(seat.guest, passes.NOWHERE, current_language().code, subject, context.now())
    await passes.new_session(context, held, GUEST_SESSION_LIFE, token)
    return {"subject": subject, "ticket": tickets.issue(context, held)}
