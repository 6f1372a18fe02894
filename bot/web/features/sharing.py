"""Sharing a win: as text to copy, or in the channel that the page was opened from."""

from typing import Literal

from seabattle.language import _
from seabattle.play import sharing
from seabattle.play.session import enter, peek
from seabattle.posts import named_messages

from ...words.game import words_for
from ...words.offers import Tone
from ..commands import Command, Id, note, toast
from ..scenes import Json, Visit


class Share(Command):
    """Show the text to be shared, and offer to post it if that has not been done."""

    do: Literal["share"]
    game: Id

    async def run(self, visit: Visit) -> Json:
        context, place = visit.context, visit.place
        session = await peek(context, self.game, visit.member)
        sharing.require_win(session)
        words, offers = words_for(session.view), []
        if place.channel_id and not await sharing.is_shared(context, session, place):
            label = _("Post in {channel}", channel=visit.channel or "Discord")
            offers.append(words.offer("post", label, Tone.MAIN))
        text = await words.shared_text(context, (await visit.member_in(place)).name)
        return note([_("Share your result. It gives away no square.")], offers, text)


class Post(Command):
    do: Literal["post"]
    game: Id

    async def run(self, visit: Visit) -> Json:
        context, place = visit.context, await visit.place_to_post()
        member = await visit.member_in(place)
        async with (
            enter(context, self.game, member, as_current=False, on_page=True) as session,
            sharing.sharing(context, session, place) as is_first,
        ):
            if not is_first:
                return toast(_("You have shared that here already."))
            message_id = await context.venue.post_result(session.view, member, place)
            await named_messages.note_shared(context, session.member.id, place, message_id)
        return toast(_("Posted in {channel}.", channel=visit.channel or "Discord"))
