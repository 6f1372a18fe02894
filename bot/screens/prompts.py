"""Questions put to a player in mid-game."""

from discord import ButtonStyle

from bot.controls import Action, Control, UnknownControl
from bot.screens.keypad import button
from bot.screens.screen import Form, Screen
from bot.screens.wording import name_of
from seabattle.engine import MAX_SQUARE_TEXT, Level, Rules, RuleSet, column_letter, rules_for
from seabattle.sessions.model import Match, Mode


def square_form(match: Match) -> Form:
    size = match.rules.size
    return Form(
        title="Fire",
        control=Control(Action.TYPED, match.id, match.turn),
        label="Square",
        help=f"A1 to {column_letter(size - 1)}{size}. Or type status to have both fleets read out.",
        max_length=MAX_SQUARE_TEXT,
    )


def confirm_resign(match: Match) -> Screen:
    return _confirm(match, "Resign this game?", "Yes, resign", Action.RESIGN_YES)


def confirm_restart(match: Match, rules: Rules, level: Level) -> Screen:
    settings = f"{rules.rule_set}.{level}.{rules.touching:d}.{rules.extra_shot:d}"
    running = "a game"
    if match.mode is Mode.DUEL:
        running = f"a {'rated ' * match.rated}duel, {name_of(match, 0)} vs {name_of(match, 1)},"
    question = f"You have {running} in this channel. Resign it and start a new one?"
    return _confirm(match, question, "Yes, resign and start", Action.RESTART, settings)


def restart_settings(control: Control) -> tuple[Rules, Level]:
    """The new game that a button from `confirm_restart` stands for."""
    try:
        rule_set, level, touching, extra_shot = control.detail.split(".")
        return rules_for(RuleSet(rule_set), touching == "1", extra_shot == "1"), Level(level)
    except ValueError:
        raise UnknownControl from None


def _confirm(match: Match, question: str, label: str, action: Action, detail: str = "") -> Screen:
    if match.mode is Mode.PASS_AND_PLAY:
        cost = "The other player wins."
    elif match.turn:
        cost = "It counts as a loss."
    else:
        cost = "No shot has been fired yet, so it won't count as a loss."
    yes = button(match, label, action, detail, ButtonStyle.danger)
    return Screen(f"{question} {cost}", [[yes, button(match, "Keep playing", Action.RESIGN_NO)]])
