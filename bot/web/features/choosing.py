"""The fields that choose a game's terms. The level and rules are kept for the next game."""

from collections.abc import Iterable
from typing import Literal

from seabattle.engine import BATTLE_RULE_SETS, Level, Rules, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.language import _
from seabattle.members import preferences
from seabattle.model import Pace
from seabattle.play.mode import find_mode

from ...words.offers import Offer
from ...words.terms import level_text, rule_set_text
from ..commands import Command, Subject
from ..scenes import Scene, Visit, open_subject
from ..sheets import Option, Part, choice, switch


def level_field(level: Level, subject: str) -> Part:
    options = [Option(one, one.label, level_text(one), one) for one in Level]
    return choice("level", _("Level"), options, level, _choosing("level", subject), "cards")


def rules_fields(rules: Rules, subject: str) -> list[Part]:
    """The rule set, and a switch for each option. `subject` is the sheet that they are on."""
    return [rule_set_field(rules, subject, "cards"), *option_fields(rules, subject)]


def rule_set_field(rules: Rules, subject: str, style: Literal["cards", "chips"]) -> Part:
    options, sends = rule_set_options(BATTLE_RULE_SETS), _choosing("rule_set", subject)
    return choice("rule_set", _("Rules"), options, rules.rule_set, sends, style)


def option_fields(rules: Rules, subject: str) -> list[Part]:
    labels = {
        "touching": _("ships may touch"),
        "extra_shot": _("extra shot after a hit"),
        "salvo": _("Salvo: a shot for each ship afloat"),
    }
    return [
        switch(name, label, getattr(rules, name), sends=_choosing(name, subject))
        for name, label in labels.items()
    ]


def rule_set_options(rule_sets: Iterable[RuleSet]) -> list[Option]:
    return [Option(one, one.label, rule_set_text(one)) for one in rule_sets]


def pace_field(pace: Pace | None = None) -> Part:
    options = [
        Option(Pace.LIVE, _("Live"), _("2 minutes a turn, for when everyone is here.")),
        Option(Pace.DAILY, _("Over days"), _("24 hours a turn, for playing in your own time.")),
    ]
    return choice("pace", _("Pace"), options, pace or Pace.LIVE)


def posted_text(visit: Visit) -> str | None:
    """Say where what is about to be started will be posted."""
    return _("It is posted in {channel}.", channel=visit.channel) if visit.channel else None


def _choosing(name: str, subject: str) -> Offer:
    return Offer("choose", "", {name: None, "subject": subject})


class Choose(Command):
    """Change the member's usual game. A new rule set brings its own usual options."""

    do: Literal["choose"]
    subject: Subject
    level: Level | None = None
    rule_set: RuleSet | None = None
    touching: bool | None = None
    extra_shot: bool | None = None
    salvo: bool | None = None

    async def run(self, visit: Visit) -> Scene:
        context, user_id = visit.context, visit.member.id
        rules, level = await preferences.usual_game(context, user_id)
        if self.rule_set:
            find_mode(COMPUTER_MODE).check_rules(rules := rules_for(self.rule_set))
        touching = rules.touching if self.touching is None else self.touching
        extra_shot: bool | None = rules.extra_shot
        salvo = rules.salvo
        # Salvo replaces the extra shot, so choosing either clears the other.
        if self.salvo is not None:
            extra_shot, salvo = None, self.salvo
        elif self.extra_shot is not None:
            extra_shot, salvo = self.extra_shot, False
        rules = rules_for(rules.rule_set, touching, extra_shot, salvo)
        await preferences.choose_usual_game(context, user_id, rules, self.level or level)
        return await open_subject(visit, self.subject)
