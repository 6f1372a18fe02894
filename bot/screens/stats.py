"""A member's stats."""

from collections import Counter

from discord import Embed

from bot.screens.screen import Screen, card, lines
from bot.screens.wording import duration, plain, rating_text
from renderers import Picture, plural, rating_picture, spread_picture
from seabattle.engine import Level, RuleSet
from seabattle.sessions.model import Record
from seabattle.sessions.stats import DuelRecord, Stats


def stats(name: str, figures: Stats, text_mode: bool) -> Screen:
    cards = [_against_computer(figures)] if figures.computer else []
    graph = spread = None
    histories = {key.title(): duel.history for key, duel in figures.duels.items() if duel.history}
    if histories and not text_mode:
        graph = rating_picture(histories)
    if figures.dailies and not text_mode:
        latest = figures.dailies[max(figures.dailies)]
        spread = spread_picture(Counter(figures.dailies.values()), latest)
    if figures.duels:
        cards.append(_duels(figures, graph))
    if figures.dailies:
        cards.append(_dailies(figures, spread))
    text = lines(
        f"**{plain(name)}** · Sea Battle stats",
        None if cards else "No finished games yet. `/seabattle new` starts one.",
    )
    return Screen(text, embeds=cards, files=[picture for picture in (graph, spread) if picture])


def _against_computer(figures: Stats) -> Embed:
    embed = card("Against the computer")
    for rule_set in RuleSet:
        for level in Level:
            if record := figures.computer.get((rule_set, level)):
                embed.add_field(name=f"{rule_set.title()} · {level.title()}", value=_record(record))
    return embed


def _record(record: Record) -> str:
    return lines(
        _tally(record.played, record.won),
        f"Streak {record.streak} · best streak {record.best_streak}",
        f"Best time {'–' if record.best_seconds is None else duration(record.best_seconds)}",
        f"Fewest shots {record.fewest_shots or '–'}",
    )


def _duels(figures: Stats, graph: Picture | None) -> Embed:
    text = None
    if figures.head_to_head:
        text = "Head to head: you have won **{}**, and they have won **{}**.".format(
            *figures.head_to_head
        )
    embed = card("Duels in this server", text, graph)
    for rule_set in RuleSet:
        if duel := figures.duels.get(rule_set):
            embed.add_field(name=rule_set.title(), value=_duel_record(duel))
    return embed


def _duel_record(duel: DuelRecord) -> str:
    rating = duel.rating and rating_text(duel.rating.rating, duel.rating.is_provisional)
    return lines(f"Rating **{rating}**" if rating else "Unrated", _tally(duel.played, duel.won))


def _dailies(figures: Stats, spread: Picture | None) -> Embed:
    shots = list(figures.dailies.values())
    text = lines(
        f"{plural(len(shots), 'day')} finished · best {min(shots)} shots"
        f" · average {sum(shots) / len(shots):.1f} · worst {max(shots)}",
        f"Streak {figures.streak} · best streak {figures.best_streak}",
    )
    return card("Daily challenge", text, spread)


def _tally(played: int, won: int) -> str:
    return f"Played {played} · won {won} ({won / played:.0%})"
