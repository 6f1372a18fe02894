"""The card of a member's stats that shows their accuracy over time."""

from collections.abc import Mapping, Sequence

from discord import Embed

from bot.screens.screen import card, lines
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
    text = lines(
        *(describe_accuracy(name, history) for name, history in histories.items()),
        small(_("A game counts once it is reviewed, or once I have had a quiet moment for it.")),
    )
    return card(_("Accuracy"), text, picture), picture
