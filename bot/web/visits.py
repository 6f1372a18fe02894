"""One open page as its commands see it: whose it is, and what they are called where they act."""

import re
from collections.abc import MutableMapping

from seabattle.features.events import events
from seabattle.language import _, phrase
from seabattle.members import access, names, passes
from seabattle.model import Member, Place, Subject
from seabattle.model.passes import Pass
from seabattle.model.refusals import NotYours
from seabattle.model.seats import is_guest
from seabattle.play import overview
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context
from seabattle.servers import touch_board

_NAME_SECONDS = 60


class Visit:
    def __init__(self, context: Context, held: Pass) -> None:
        self.context = context
        self.held = held
        """This tab's pass, which says whose it is and which channel its link came from."""
        self.member = held.member
        """The member, with their name in the server that the current command concerns."""
        self.uncovered: tuple[int, int] | None = None
        """In pass and play: the game and side whose cover was lifted on this very page."""
        self._members: MutableMapping[Subject | None, Member] = expiring(_NAME_SECONDS)

    @property
    def is_guest(self) -> bool:
        return is_guest(self.held.member.id)

    def require_member(self) -> None:
        if self.is_guest:
            raise NotYours(phrase("As a guest, you can play only the games you were invited to."))

    async def act_on(self, subject: Subject | None) -> None:
        """Set `member` for a command on a game or an event, or else in this tab's own channel."""
        await touch_board.refresh(self.context, self.held.place.guild_id)
        member = self._members.get(subject) or await self._member_for(subject)
        self.member = self._members.setdefault(subject, member)

    async def member_in(self, place: Place, seat_name: str | None = None) -> Member:
        """The member as they are called in a place. A nickname is never shown in another server."""
        user_id, name = self.held.member
        if place.guild_id != self.held.place.guild_id:
            name = seat_name or ("" if place.channel_id else name)
        stored = place.server_id and await names.stored(self.context, place.guild_id, user_id)
        return Member(user_id, stored or name or _("Player"))

    @property
    def place(self) -> Place:
        """This tab's channel, or none once its server has switched the touch board off."""
        is_on = self.context.offers_touch_board(self.held.place.guild_id)
        return self.held.place if is_on else passes.NOWHERE

    async def place_to_play(self) -> Place:
        """Where a new game belongs: `place`, or none if the member can no longer see it."""
        return await passes.place_to_play(self.context, self.held._replace(place=self.place))

    async def place_to_post(self) -> Place:
        """This tab's channel, or a refusal if the member could not have the bot post there."""
        await access.require_may_post(self.context, self.held.place, self.member.id)
        return self.held.place

    @property
    def channel(self) -> str:
        """The name of this tab's channel with its #, or "" if that is not known."""
        return self.channel_named(self.held.place.channel_id)

    def channel_named(self, channel_id: int) -> str:
        """The same for any channel of this tab's server. Other servers' are never named."""
        name = self.context.venue.channel_name(self.held.place.guild_id, channel_id)
        return f"#{name}" if name else ""

    def with_channels_named(self, text: str) -> str:
        """Replace Discord's mentions of channels, which only Discord can show."""
        return re.sub(r"<#([0-9]+)>", lambda found: self.channel_named(int(found[1])) or "#…", text)

    async def _member_for(self, subject: Subject | None) -> Member:
        if subject and subject.is_event:
            return await self.member_in((await events.load(self.context, subject.id)).place)
        if subject and (game := await overview.listing_of(self.context, subject.id)):
            seats = {game.player_1: game.name_1, game.player_0: game.name_0}
            return await self.member_in(game.place, seats.get(self.held.member.id))
        return await self.member_in(self.held.place)
