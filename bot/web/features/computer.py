"""Choosing and starting a game against the computer, or one for two on one device."""

from typing import Literal

from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.language import _
from seabattle.members import preferences
from seabattle.model import NewGame
from seabattle.servers.channels import channels_instead

from ...words.offers import Offer, Shortcut, Tone
from ...words.sonar import practice_entry
from ...words.terms import rules_text
from ..commands import Command
from ..scenes import Address, Json, Scene, Visit, open_subject, opens
from ..sheets import hero, rows, section, sheet, switch
from .choosing import level_field, posted_text, rules_fields
from .play import start_game


@opens(Shortcut.COMPUTER, for_members=True)
async def _chooser(visit: Visit, address: Address) -> Scene:
    rules, level = await preferences.usual_game(visit.context, visit.member.id)
    play = Offer("play-computer", Shortcut.PLAY.label, {"is_public": None}, Tone.MAIN)
    audience = switch("is_public", _("Show in channel"), False, posted_text(visit) or "")
    may_be_public = visit.channel and not await channels_instead(visit.context, visit.held.place)
    return sheet(
        Shortcut.COMPUTER,
        Shortcut.COMPUTER.label,
        section("", hero(level, level.label, [play], details=rules_text(rules), is_pinned=True)),
        section("", level_field(level, Shortcut.COMPUTER)),
        section(
            "",
            *rules_fields(rules, Shortcut.COMPUTER),
            audience if may_be_public else None,
            rows([practice_entry()]),
            is_aside=True,
        ),
    )


class ShowChooser(Command):
    do: Literal["computer"]

    async def run(self, visit: Visit) -> Scene:
        return await open_subject(visit, Shortcut.COMPUTER)


class Start(Command):
    """Start a game with the member's usual level and rules."""

    do: Literal["play-computer", "pass-and-play"]
    is_public: bool | None = None

    async def run(self, visit: Visit) -> Scene | Json:
        rules, level = await preferences.usual_game(visit.context, visit.member.id)
        if self.do == "pass-and-play":
            return await start_game(visit, NewGame(PASS_AND_PLAY, rules))
        if self.is_public:
            await visit.place_to_post()
        wanted = NewGame(COMPUTER_MODE, rules, level, public=bool(self.is_public))
        return await start_game(visit, wanted)
