"""The menus that choose a level and rules, and the card that shows the level."""

from dataclasses import replace
from functools import cache

from renderers.drawing.faces import face_sprite
from renderers.pictures import Picture, png
from seabattle.engine import BATTLE_RULE_SETS, Level, Rules, RuleSet, rules_for
from seabattle.language import _

from ..words.sonar import practice_offer
from ..words.terms import level_text, rule_set_text, rules_text
from .controls import Control, UnknownControl
from .screen import Menu, Row, Screen, card

_FACE_PIXELS = 160


def game_menus(game_id: int, rules: Rules, level: Level) -> list[Row]:
    """Return the two menus. `game_id` is the game that they change, or 0 before there is one."""
    levels = Menu(
        _("Level"),
        Control("choose", game_id, detail="level"),
        {one.value: _("Level: {level}", level=one.label) for one in Level},
        level.value,
        {one.value: level_text(one) for one in Level},
    )
    menu, sonar = rules_menu(Control("choose", game_id, detail="rules"), rules), RuleSet.SONAR
    with_sonar = menu._replace(
        options={**menu.options, sonar.value: practice_offer().label},
        notes={**menu.notes, sonar.value: rule_set_text(sonar)},
    )
    return [[levels], [with_sonar]]


def rules_menu(control: Control, rules: Rules) -> Menu:
    usual = [rules_for(one, salvo=salvo) for salvo in (False, True) for one in BATTLE_RULE_SETS]
    offered = {rules_id(one): one for one in (*usual, rules)}
    salvo = _("Salvo: a shot for each ship afloat")
    return Menu(
        _("Rules"),
        control,
        {key: _("Rules: {rules}", rules=rules_text(one)) for key, one in offered.items()},
        rules_id(rules),
        {key: salvo if one.salvo else rule_set_text(one.rule_set) for key, one in offered.items()},
    )


def with_opponent(screen: Screen, level: Level, text_mode: bool) -> Screen:
    """Add a card with a level's face, its place among the levels, and its line."""
    stars = "".join("★" if one <= list(Level).index(level) else "☆" for one in range(len(Level)))
    shown = card(level.label if text_mode else f"{level.label} {stars}", level_text(level))
    if text_mode:
        return replace(screen, embeds=[shown])
    face = Picture(_face(level), f"{level}.png", level.label)
    shown.set_thumbnail(url=f"attachment://{face.filename}")
    return replace(screen, files=[*screen.files, face], embeds=[shown])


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


@cache
def _face(level: Level) -> bytes:
    return png(face_sprite(level, _FACE_PIXELS).quantize())
