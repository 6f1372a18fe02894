"""Play someone: finding an opponent, and inviting a friend. Also a guest's own commands."""

from typing import Literal

from seabattle.features.private_duel import choices, finding, invitations
from seabattle.language import phrase
from seabattle.members import passes
from seabattle.model.refusals import NotNow
from seabattle.play.session import Session, peek
from seabattle.privacy import deletion

from ...words.private_duel import (
    block_offer,
    blocked_text,
    invitation_offers,
    invitation_text,
    someone_offers,
    someone_text,
)
from ..commands import Command, Id, note
from ..scenes import Json, Scene, Visit
from .game import open_game
from .home import Choice
from .play import InGame


class ShowChoices(Command):
    do: Literal["play-someone"]
    choice: Choice | None = None

    async def run(self, visit: Visit) -> Json:
        if self.choice:
            await self.choice.remember(visit)
        return await _choices_note(visit)


class Find(Command):
    do: Literal["find-opponent"]

    async def run(self, visit: Visit) -> Scene:
        place = await passes.place_to_play(visit.context, visit.held)
        member = await visit.member_in(place)
        return await open_game(visit, await finding.begin(visit.context, member, place))


class ChooseOtherServers(Command):
    do: Literal["other-servers"]
    on: bool

    async def run(self, visit: Visit) -> Scene | Json:
        game = await finding.choose_other_servers(visit.context, visit.member, agrees=self.on)
        return await (open_game(visit, game) if game else _choices_note(visit))


class Invite(Command):
    do: Literal["invite"]

    async def run(self, visit: Visit) -> Json:
        place = await passes.place_to_play(visit.context, visit.held)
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


class EraseGuest(Command):
    do: Literal["erase-guest"]
    allows_guests = True

    async def run(self, visit: Visit) -> Json:
        if not visit.is_guest:
            raise NotNow(phrase("That can't be done in this kind of game."))
        await deletion.erase(visit.context, visit.member.id)
        raise passes.SignedOut(phrase("Your data has been deleted."))


async def _choices_note(visit: Visit) -> Json:
    place = await passes.place_to_play(visit.context, visit.held)
    found = await choices.look(visit.context, visit.member.id, place)
    return note(someone_text(found).split("\n"), someone_offers(found))


async def _link_note(visit: Visit, game: int) -> Json:
    link = invitations.link_to(visit.context, await peek(visit.context, game, visit.member))
    return note([invitation_text(visit.context)], invitation_offers(game), link)
