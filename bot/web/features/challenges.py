"""Challenging a member or anyone, and taking up an open challenge."""

from typing import Literal

from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.duel import challenges, opponents
from seabattle.language import _
from seabattle.members import access, preferences
from seabattle.model import Member, NewGame, Pace, Phase, Terms
from seabattle.model.refusals import Outdated
from seabattle.play import overview
from seabattle.play.session import enter

from ...words.home import accept_offer, challenge_entry
from ...words.names import visible
from ...words.offers import Offer, Shortcut, Tone
from ...words.terms import rules_text
from ..commands import Command, Id, MemberId, Typed, note
from ..scenes import Address, Json, Scene, Visit, opens
from ..sheets import (
    Part,
    TableRow,
    hero,
    section,
    sheet,
    switch,
    table,
    text,
    text_box,
)
from .choosing import option_fields, pace_field, posted_text, rule_set_field
from .game import open_new_duel
from .home import look
from .play import start_game

_TERMS = {"pace": None, "rated": None}


@opens(Shortcut.CHALLENGE, for_members=True)
async def _open(visit: Visit, address: Address) -> Scene:
    return await _challenge_sheet(visit, None)


async def _challenge_sheet(visit: Visit, results: Part) -> Scene:
    context, place, user_id = visit.context, visit.held.place, visit.member.id
    await challenges.require_place_for_duel(context, place)
    rules, _level = await preferences.usual_game(context, user_id)
    past, others = await opponents.suggested(context, place, user_id)
    anyone = Offer("challenge", Shortcut.CHALLENGE.label, _TERMS, Tone.MAIN)
    search = Offer("find-members", _("Search"), {"name": None})
    return sheet(
        Shortcut.CHALLENGE,
        _("Challenge a member"),
        section(
            "",
            hero("arena", _("A duel"), [anyone], posted_text(visit), details=rules_text(rules)),
            rule_set_field(rules, Shortcut.CHALLENGE, "chips"),
            pace_field(),
            switch("rated", _("Rated"), True, _("it moves your rating in this server")),
        ),
        section("", text_box("name", _("Find a member by name"), sends=search), results),
        section(_("Past opponents"), _members(past)),
        section(_("Lately playing here"), _members(others)),
        section(_("Options"), *option_fields(rules, Shortcut.CHALLENGE), is_aside=True),
    )


def _members(members: list[Member]) -> Part:
    label = _("Challenge")
    return table(
        TableRow(
            visible(one.name),
            offers=[Offer("challenge", label, {**_TERMS, "opponent": str(one.id)})],
        )
        for one in members
    )


class FindMembers(Command):
    do: Literal["find-members"]
    name: Typed

    async def run(self, visit: Visit) -> Scene:
        where, name = (visit.context, visit.held.place, visit.member.id), self.name.strip(" @")
        found = await opponents.search(*where, name) if name else []
        nobody = text(_("Nobody here has a name that begins like that."))
        return await _challenge_sheet(visit, _members(found) or nobody)


class Challenge(Command):
    """Challenge a member, or with no opponent, anyone, by the challenger's usual rules."""

    do: Literal["challenge"]
    pace: Pace
    rated: bool
    opponent: MemberId | None = None

    async def run(self, visit: Visit) -> Scene:
        rules, _level = await preferences.usual_game(visit.context, visit.member.id)
        opponent_id = int(self.opponent) if self.opponent else None
        return await _send(visit, opponent_id, Terms(rules, self.pace, self.rated))


class AfterLapse(Command):
    """Make a lapsed challenge again, or play the computer by its rules."""

    do: Literal["try-again", "computer-instead"]
    game: Id

    async def run(self, visit: Visit) -> Scene | Json:
        async with enter(visit.context, self.game, visit.member, on_page=True) as session:
            view, (rival, terms) = session.public_view, challenges.made_again(session)
        if self.do == "computer-instead":
            rules = terms.rules
            return await start_game(visit, NewGame(COMPUTER_MODE, rules, rules.default_level))
        await visit.act_on(None)  # It is made from this tab's channel, under their name there.
        scene = await _send(visit, rival.id if rival else None, terms)
        if view.message_id:
            await visit.context.venue.delete_message(view.place, view.message_id)
        return scene


class SeeChallenge(Command):
    """Show the terms of an open challenge that the home lists, and ask before accepting it."""

    do: Literal["see-challenge"]
    game: Id

    async def run(self, visit: Visit) -> Json:
        home, _versions = await look(visit)
        if (found := next((one for one in home.challenges if one.id == self.game), None)) is None:
            raise Outdated
        entry, question = challenge_entry(found), _("Accept this challenge?")
        return note([entry.offer.label, entry.about, question], [accept_offer(found)])


class Accept(Command):
    """Accept a challenge: one to the member, or one to anyone in this tab's channel."""

    do: Literal["accept"]
    game: Id

    async def run(self, visit: Visit) -> Scene:
        context, member, place = visit.context, visit.member, visit.held.place
        listing = await overview.listing_of(context, self.game)
        here = place if listing and listing.place == place else None
        async with enter(context, self.game, member, here, to_answer=True, on_page=True) as session:
            view = session.public_view
            if view.phase is not Phase.OFFERED and member.id in view.players:
                raise Outdated
            access.require_page_on(context, view.place)
            await challenges.accept(context, session)
        return await open_new_duel(visit, self.game)


async def _send(visit: Visit, opponent_id: int | None, terms: Terms) -> Scene:
    context, place = visit.context, await visit.place_to_post()
    opponent = await opponents.find(context, place, opponent_id) if opponent_id else None
    game_id = await challenges.send(context, visit.member, opponent, place, terms)
    return await open_new_duel(visit, game_id)
