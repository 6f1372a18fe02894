"""A member's stats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import Embed

from renderers import Picture, rating_picture, spread_picture
from renderers.accuracy import accuracy_picture, describe_accuracy
from seabattle.community.stats import Stats
from seabattle.engine import Level, RuleSet
from seabattle.language import _, ngettext, number
from seabattle.model import Record
from seabattle.model.seasons import Span

from ...screens.controls import Action, Control
from ...screens.names import plain
from ...screens.screen import Button, Screen, card
from ...screens.wording import small
from ...words.stats import duel_record, streaks_text, tally_text
from ...words.terms import dotted, duration, lines, season_name

_TITLES_NAMED = 6


def stats_screen(name: str, figures: Stats, text_mode: bool) -> Screen:
    cards = [_against_computer(figures)] if figures.computer else []
    graph = spread = trend = None
    histories = {key.label: duel.history for key, duel in figures.duels.items() if duel.history}
    if histories and not text_mode:
        graph = rating_picture(histories)
    if figures.dailies and not text_mode:
        latest = figures.dailies[max(figures.dailies)]
        spread = spread_picture(Counter(figures.dailies.values()), latest)
    if figures.duels:
        cards.append(_duels(figures, graph))
    if figures.dailies:
        cards.append(_dailies(figures, spread))
    if figures.accuracy:
        accuracy, trend = accuracy_card(figures.accuracy, text_mode)
        cards.append(accuracy)
    text = lines(
        dotted(f"**{plain(name)}**", _("Sea Battle stats")),
        None if cards else _("No finished games yet. `/seabattle new` starts one."),
    )
    return Screen(
        text, embeds=cards, files=[picture for picture in (graph, spread, trend) if picture]
    )


def _against_computer(figures: Stats) -> Embed:
    embed = card(_("Against the computer"))
    for rule_set in RuleSet:
        for level in Level:
            if record := figures.computer.get((rule_set, level)):
                embed.add_field(name=dotted(rule_set.label, level.label), value=_record(record))
    return embed


def _record(record: Record) -> str:
    return lines(
        tally_text(record.played, record.won),
        streaks_text(record.streak, record.best_streak),
        _(
            "Best time {time}",
            time="–" if record.best_seconds is None else duration(record.best_seconds),
        ),
        _("Fewest shots {shots}", shots=record.fewest_shots or "–"),
    )


def _duels(figures: Stats, graph: Picture | None) -> Embed:
    text = None
    if figures.head_to_head:
        yours, theirs = figures.head_to_head
        text = _(
            "Head to head: you have won **{yours}**, and they have won **{theirs}**.",
            yours=yours,
            theirs=theirs,
        )
    title = _("Duels in this server") if figures.in_server else _("Duels outside servers")
    embed = card(title, text, graph)
    for rule_set in RuleSet:
        if duel := figures.duels.get(rule_set):
            embed.add_field(name=rule_set.label, value=lines(*duel_record(duel)))
    return embed


def _dailies(figures: Stats, spread: Picture | None) -> Embed:
    shots = list(figures.dailies.values())
    text = lines(
        dotted(
            ngettext("{count} day finished", "{count} days finished", len(shots)),
            ngettext("best {count} shot", "best {count} shots", min(shots)),
            _("average {shots}", shots=number(sum(shots) / len(shots), 1)),
            _("worst {shots}", shots=max(shots)),
        ),
        streaks_text(figures.streak, figures.best_streak),
    )
    embed = card(_("Daily challenge"), text, spread)
    if figures.titles:
        embed.add_field(name=_("Titles in this server"), value=_titles(figures))
    return embed


def _titles(figures: Stats) -> str:
    months = [season_name(one) for one in figures.titles if one.span is Span.MONTH]
    weeks = len(figures.titles) - len(months)
    months_won = ngettext("👑 {count} month won", "👑 {count} months won", len(months))
    return lines(
        dotted(months_won, *months[:_TITLES_NAMED]) if months else None,
        ngettext("🥇 {count} week won", "🥇 {count} weeks won", weeks) if weeks else None,
    )


def accuracy_card(
    by_rules: Mapping[RuleSet, Sequence[float]], text_mode: bool
) -> tuple[Embed, Picture | None]:
    histories = {rule_set.label: history for rule_set, history in by_rules.items()}
    picture = None if text_mode else accuracy_picture(histories)
    text = lines(*(describe_accuracy(name, history) for name, history in histories.items()))
    return card(_("Accuracy"), text, picture), picture


def with_accuracy_button(stats: Screen, owner: int) -> Screen:
    note = _("Some games have no accuracy yet. I work it out when I am idle, or when you ask.")
    button = Button(_("Work out accuracy"), Control(Action.ACCURACY, owner))
    return replace(stats, text=lines(stats.text, small(note)), rows=[*stats.rows, [button]])
