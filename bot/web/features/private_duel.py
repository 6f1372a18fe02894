"""Play someone: its sheet, finding an opponent, and inviting a friend."""

from typing import Literal

from seabattle.features.private_duel import choices, finding, invitations
from seabattle.language import _
from seabattle.play.session import Session, peek

from ...words.home import challenge_entry
from ...words.offers import Entry, Offer, Shortcut, page_offer
from ...words.private_duel import (
    block_offer,
    blocked_text,
    invitation_offers,
    invitation_text,
    someone_entries,
    someone_offer,
    someone_text,
)
from ..commands import Command, Id, note
from ..scenes import Address, Json, Scene, Visit, open_subject, opens
from ..sheets import rows, section, sheet, text
from .choosing import rules_fields
from .game import open_game
from .home import look
from .play import InGame

_SOMEONE = "someone"


@opens(_SOMEONE, for_members=True)
async def _someone(visit: Visit, address: Address) -> Scene:
    place = await visit.place_to_play()
    found = await choices.look(visit.context, visit.member.id, place)
    home, versions = await look(visit)
    in_channel = [
        Entry(
            page_offer(_("Challenge a member"), Shortcut.CHALLENGE),
            _("A past opponent, any other member, or whoever accepts first."),
            icon="arena",
        )
    ]
    shared = Offer("pass-and-play", Shortcut.PASS_AND_PLAY.label)
    return sheet(
        _SOMEONE,
        someone_offer().label,
        section(_("Open now"), rows(map(challenge_entry, home.challenges))),
        section("", rows(in_channel if place.server_id and place.has_bot else [])),
        section(_("In your own time"), text(someone_text(found)), rows(someone_entries(found))),
        section(
            _("Side by side"), rows([Entry(shared, _("Two people, one device."), icon="phone")])
        ),
        section("", *rules_fields(home.rules, _SOMEONE), is_aside=True),
        versions=versions,
    )


class ShowChoices(Command):
    do: Literal["play-someone"]

    async def run(self, visit: Visit) -> Scene:
        return await open_subject(visit, _SOMEONE)


class Find(Command):
    do: Literal["find-opponent"]

    async def run(self, visit: Visit) -> Scene:
        place = await visit.place_to_play()
        member = await visit.member_in(place)
        return await open_game(visit, await finding.begin(visit.context, member, place))


class ChooseOtherServers(Command):
    do: Literal["other-servers"]
    on: bool

    async def run(self, visit: Visit) -> Scene | Json:
        game = await finding.choose_other_servers(visit.context, visit.member, agrees=self.on)
        return await (open_game(visit, game) if game else open_subject(visit, _SOMEONE))


class Invite(Command):
    do: Literal["invite"]

    async def run(self, visit: Visit) -> Json:
        place = await visit.place_to_play()
        member = await visit.member_in(place)
        return await _link_note(visit, await invitations.invite(visit.context, member, place))


class ShowLink(Command):
    do: Literal["invitation"]
    game: Id

    async def run(self, visit: Visit) -> Json:
        return await _link_note(visit, self.game)


class Block(InGame):
    do: Literal["block"]
    on: bool

    async def act(self, visit: Visit, session: Session) -> Json:
        await finding.block_opponent(visit.context, session, is_blocked=self.on)
        undo = [block_offer(self.game, is_blocked=False)] if self.on else []
        return note([blocked_text(is_blocked=self.on)], undo)


async def _link_note(visit: Visit, game: int) -> Json:
    link = invitations.link_to(visit.context, await peek(visit.context, game, visit.member))
    return note([invitation_text(visit.context)], invitation_offers(game), link)
