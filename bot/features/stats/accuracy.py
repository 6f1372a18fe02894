"""The card of a member's stats that shows their accuracy over time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import Embed

from bot.screens.controls import Action, Control
from bot.screens.screen import Button, Screen, card, lines
from bot.screens.wording import small
from renderers import Picture
from renderers.accuracy import accuracy_picture, describe_accuracy
from seabattle.engine import RuleSet
from seabattle.language import _


def accuracy_card(
    by_rules: Mapping[RuleSet, Sequence[float]], text_mode: bool
) -> tuple[Embed, Picture | None]:
    histories = {rule_set.label: history for rule_set, history in by_rules.items()}
    picture = None if text_mode else accuracy_picture(histories)
    text = lines(*(describe_accuracy(name, history) for name, history in histories.items()))
    return card(_("Accuracy"), text, picture), picture


def offering_to_catch_up(stats: Screen, owner: int) -> Screen:
    note = _("Some games have no accuracy yet. I work it out when I am idle, or when you ask.")
    button = Button(_("Work out accuracy"), Control(Action.ACCURACY, owner))
    return replace(stats, text=lines(stats.text, small(note)), rows=[*stats.rows, [button]])
