"""The menus that choose a level and rules, on the home screen and on a setup panel."""

from seabattle.engine import BATTLE_RULE_SETS, Level, Rules, RuleSet, rules_for
from seabattle.language import _

from ..words.terms import level_text, rule_set_text, rules_text
from .controls import Control, UnknownControl
from .screen import Menu, Row


def game_menus(game_id: int, rules: Rules, level: Level) -> list[Row]:
    """Return the two menus. `game_id` is the game that they change, or 0 on the home screen."""
    usual = [rules_for(one, salvo=salvo) for salvo in (False, True) for one in BATTLE_RULE_SETS]
    offered = {rules_id(one): one for one in (*usual, rules)}
    salvo = _("Salvo: a shot for each ship afloat")
    levels = Menu(
        _("Level"),
        Control("choose", game_id, detail="level"),
        {one.value: _("Level: {level}", level=one.label) for one in Level},
        level.value,
        {one.value: level_text(one) for one in Level},
    )
    rule_sets = Menu(
        _("Rules"),
        Control("choose", game_id, detail="rules"),
        {key: _("Rules: {rules}", rules=rules_text(one)) for key, one in offered.items()},
        rules_id(rules),
        {key: salvo if one.salvo else rule_set_text(one.rule_set) for key, one in offered.items()},
    )
    return [[levels], [rule_sets]]


def rules_id(rules: Rules) -> str:
    """Rules as a component's id holds them: the rule set's name, then any unusual options."""
    if rules == rules_for(rules.rule_set):
        return rules.rule_set.value
    return f"{rules.rule_set}.{rules.touching:d}.{rules.extra_shot:d}.{rules.salvo:d}"


def read_rules(text: str) -> Rules:
    name, *options = text.split(".")
    try:
        return rules_for(RuleSet(name), *(one == "1" for one in options[:3]))
    except ValueError:
        raise UnknownControl from None


def read_level(text: str) -> Level:
    if text not in list(Level):
        raise UnknownControl
    return Level(text)
