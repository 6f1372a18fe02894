"""The menu: a member's games, the ways to start another, their stats, and signing out."""

from typing import Literal

from seabattle.engine import BATTLE_RULE_SETS, Level, Rules, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.features.standings.stats import stats_of
from seabattle.language import _
from seabattle.members import passes, preferences
from seabattle.model import NewGame, Subject
from seabattle.play import overview

from ...words.game import words_for
from ...words.home import sign_out_offer, signed_out, start_offers, waiting_for
from ...words.offers import Offer
from ...words.private_duel import erase_guest_offer
from ...words.standings import stats_summary
from ...words.support import support_link
from ...words.terms import level_text, rule_set_text
from ..commands import (
    Command,
    Message,
    buttons_for,
    note,
)
from ..scenes import MENU, Address, Json, Scene, Visit, game_entry, opens
from .play import start_game

_FINISHED_SHOWN = 3


@opens(MENU)
async def _menu_scene(visit: Visit, address: Address) -> Scene:
    context, user_id = visit.context, visit.member.id
    games = await overview.open_games(context, user_id)
    finished = (await overview.finished_games(context, user_id, 0, _FINISHED_SHOWN)).games.values()
    rules, level = await preferences.usual_game(context, user_id)
    stats = await stats_of(context, visit.held.place.home_id, user_id, viewer=user_id)
    data = {
        "type": "menu",
        "title": _("Sea Battle"),
        "details": visit.held.member.name,
        "games": [
            game_entry(one.view, waiting_for(one), is_due=one.is_their_turn) for one in games
        ],
        "finished": [
            game_entry(one.view, words_for(one.view).verdict()) for one in finished if one
        ],
        "usual": {"level": level, **_options(rules)},
        "levels": [{"value": one, "label": one.label, "about": level_text(one)} for one in Level],
        "rule_sets": [
            {"value": one, "label": one.label, "about": rule_set_text(one)}
            | {"options": _options(rules_for(one))}
            for one in BATTLE_RULE_SETS
        ],
        "buttons": buttons_for(map(_with_room_for_choice, start_offers(visit.held.place))),
        "account": buttons_for(
            [Offer("new-code", _("Use another browser"), {}), sign_out_offer(user_id)]
        ),
        "support": link._asdict() if (link := support_link(context)) else None,
        "stats": stats_summary(stats),
    }
    if visit.is_guest:
        data |= {"buttons": [], "account": buttons_for([erase_guest_offer()]), "stats": {}}
    return Scene(MENU, data, {Subject.game(one.view.id): one.view.version for one in games})


def _with_room_for_choice(offer: Offer) -> Offer:
    """Give a command that takes a `choice` an empty one, which the page fills in from its form."""
    return offer._replace(arguments={**offer.arguments, "choice": None})


def _options(rules: Rules) -> Json:
    return {name: getattr(rules, name) for name in ("rule_set", "touching", "extra_shot", "salvo")}


class Choice(Message):
    level: Level
    rule_set: RuleSet
    touching: bool
    extra_shot: bool
    salvo: bool

    async def remember(self, visit: Visit) -> None:
        """Make these the member's usual level and rules."""
        rules = rules_for(self.rule_set, self.touching, self.extra_shot, self.salvo)
        await preferences.choose_usual_game(visit.context, visit.member.id, rules, self.level)


class Start(Command):
    """Start a private game. Without a `choice`, it has the member's usual level and rules."""

    do: Literal["play-computer", "pass-and-play"]
    choice: Choice | None = None

    async def run(self, visit: Visit) -> Scene | Json:
        if self.choice:
            await self.choice.remember(visit)
        rules, level = await preferences.usual_game(visit.context, visit.member.id)
        if self.do == "pass-and-play":
            return await start_game(visit, NewGame(PASS_AND_PLAY, rules))
        return await start_game(visit, NewGame(COMPUTER_MODE, rules, level))


class NewCode(Command):
    """Give a code for another browser. Discord's own browser shares its cookies with no other."""

    do: Literal["new-code"]

    async def run(self, visit: Visit) -> Json:
        context = visit.context
        assert context.touch_board is not None
        place = await passes.place_to_play(context, visit.held)
        code = await passes.new_link(context, visit.member, place, MENU)
        return note(
            [
                _(
                    "In the other browser, go to {url} and type this code:",
                    url=context.touch_board.url,
                ),
                code,
                _("It signs you in, so keep it to yourself. It works once, for 10 minutes."),
            ]
        )


class SignOut(Command):
    do: Literal["sign-out"]

    async def run(self, visit: Visit) -> Json:
        await passes.sign_out_everywhere(visit.context, visit.member.id)
        raise passes.SignedOut(signed_out())
