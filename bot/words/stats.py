"""The tabs of a member's stats, and the figures on each."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import starmap
from statistics import fmean
from typing import NamedTuple

from renderers import Picture, rating_picture, spread_picture
from renderers.cards.accuracy import accuracy_picture, describe_accuracy
from seabattle.engine import BATTLE_RULE_SETS, Level, RuleSet
from seabattle.features.computer.records import Record
from seabattle.features.daily.seasons import Span
from seabattle.features.standings.stats import DuelRecord, Stats
from seabattle.language import _, ngettext, number

from .offers import Offer
from .terms import bold, dotted, duration, lines, rating_text, season_name

PROFILE, MEDALS, ACCURACY = "profile", "medals", "accuracy"
TABS = PROFILE, MEDALS, "summary", "computer", "duels", "daily", "sonar", ACCURACY
"""Posted buttons hold these names."""
_DAILY_TABS = {"daily": RuleSet.CLASSIC, "sonar": RuleSet.SONAR}
_TITLES_NAMED = 6


class Figures(NamedTuple):
    """What one tab says."""

    title: str | None
    text: str | None
    sections: Mapping[str, str] = {}
    """More text, by heading."""
    draw: Callable[[], Picture] | None = None


def tab_labels(stats: Stats) -> dict[str, str]:
    """The label of each tab that has something on it, by its name."""
    tabs = [
        (_("Profile"), True),
        (_("Medals"), True),
        (_("Summary"), stats.has_figures),
        (_("The computer"), stats.computer),
        (_("Duels"), stats.duels),
        (_("Daily challenge"), RuleSet.CLASSIC in stats.dailies),
        (RuleSet.SONAR.label, RuleSet.SONAR in stats.dailies),
        (_("Accuracy"), stats.has_finished_games),
    ]
    return {name: label for name, (label, is_filled) in zip(TABS, tabs, strict=True) if is_filled}


def tab_offers(stats: Stats, user_id: int, shown: str) -> list[Offer]:
    """The offers to turn from the tab that is `shown` to each of the others."""
    return [
        Offer("stats-page", label, {"member": str(user_id), "tab": name})
        for name, label in tab_labels(stats).items()
        if name != shown
    ]


def figures_on(tab: str, stats: Stats) -> Figures:
    """What any tab says, other than the profile, the medals and accuracy."""
    if tab == "computer":
        return _computer_tab(stats)
    if tab == "duels":
        return _duels_tab(stats)
    if tab in _DAILY_TABS:
        return _daily_tab(stats, _DAILY_TABS[tab])
    sections = (lines(bold(heading), text) for heading, text in _summary(stats).items())
    return Figures(None, lines(*sections, _titles(stats)))


def accuracy_figures(by_rule_set: Mapping[RuleSet, Sequence[float]]) -> Figures:
    games = {key.label: one for key, one in by_rule_set.items()}
    if not games:
        return Figures(_("Accuracy"), _("No game has an accuracy to show yet."))
    told = lines(*starmap(describe_accuracy, games.items()))
    return Figures(_("Accuracy"), told, draw=partial(accuracy_picture, games))


def _computer_tab(stats: Stats) -> Figures:
    rows = (
        lines(bold(dotted(rule_set.label, level.label)), _record(record))
        for rule_set in BATTLE_RULE_SETS
        for level in Level
        if (record := stats.computer.get((rule_set, level)))
    )
    return Figures(_("Against the computer"), lines(*rows))


def _record(record: Record) -> str:
    if record.fewest_shots is None:
        return _tally(record.played, record.won)
    bests = dotted(
        _("Fewest shots {shots}", shots=record.fewest_shots),
        _("Best time {time}", time=duration(record.best_seconds or 0)),
    )
    streaks = streaks_text(record.streak, record.best_streak)
    return lines(_tally(record.played, record.won), bests, streaks)


def _duels_tab(stats: Stats) -> Figures:
    text = None
    if stats.head_to_head:
        yours, theirs = stats.head_to_head
        text = _(
            "Head to head: you have won **{yours}**, and they have won **{theirs}**.",
            yours=yours,
            theirs=theirs,
        )
    duels = {key.label: stats.duels[key] for key in BATTLE_RULE_SETS if key in stats.duels}
    ratings = {label: duel.history for label, duel in duels.items() if duel.history}
    return Figures(
        _("Duels in this server") if stats.in_server else _("Duels outside servers"),
        text,
        {label: lines(*_duel_record(duel)) for label, duel in duels.items()},
        partial(rating_picture, ratings) if ratings else None,
    )


def _daily_tab(stats: Stats, rule_set: RuleSet) -> Figures:
    spread = stats.dailies[rule_set]
    shots = list(spread.days_by_shots.elements())
    text = lines(
        dotted(
            *_days_and_best(shots),
            _("average {shots}", shots=number(fmean(shots), 1)),
            _("worst {shots}", shots=max(shots)),
        ),
        streaks_text(stats.streak, stats.best_streak),
    )
    return Figures(
        dotted(_("Daily challenge"), rule_set.label),
        text,
        {_("Titles in this server"): _titles(stats)} if stats.titles else {},
        partial(spread_picture, *spread),
    )


def _days_and_best(shots: Sequence[int]) -> list[str]:
    return [
        ngettext("{count} day finished", "{count} days finished", len(shots)),
        ngettext("best {count} shot", "best {count} shots", min(shots)),
    ]


def _titles(stats: Stats) -> str:
    months = [season_name(one) for one in stats.titles if one.span is Span.MONTH]
    weeks = len(stats.titles) - len(months)
    months_won = ngettext("👑 {count} month won", "👑 {count} months won", len(months))
    return lines(
        dotted(months_won, *months[:_TITLES_NAMED]) if months else None,
        ngettext("🥇 {count} week won", "🥇 {count} weeks won", weeks) if weeks else None,
    )


def _summary(stats: Stats) -> dict[str, str]:
    """The headline figures, by heading. A kind of game that the member has not played has none."""
    sections = {
        _("Against the computer"): _against_computer(stats),
        _("Duels"): lines(
            *(dotted(key.label, *_duel_record(one)) for key, one in stats.duels.items()),
            ngettext("⚔️ {count} arena won", "⚔️ {count} arenas won", stats.arenas_won)
            if stats.arenas_won
            else None,
        ),
        _("Daily challenge"): _dailies(stats),
    }
    return {heading: text for heading, text in sections.items() if text}


def _duel_record(duel: DuelRecord) -> list[str]:
    rating = duel.rating and rating_text(duel.rating.rating, duel.rating.is_provisional)
    return [
        _("Rating **{rating}**", rating=rating) if rating else _("Unrated"),
        _tally(duel.played, duel.won),
    ]


def _against_computer(stats: Stats) -> str | None:
    records = stats.computer
    if not records:
        return None
    played, won = (
        sum(getattr(one, name) for one in records.values()) for name in ("played", "won")
    )
    beaten = [level for (_rules, level), record in records.items() if record.won]
    best = max(beaten, key=list(Level).index, default=None)
    return lines(_tally(played, won), best and _("Best win: {level}", level=best.label))


def _dailies(stats: Stats) -> str | None:
    by_rule_set = (
        dotted(rule_set.label, *_days_and_best(list(spread.days_by_shots.elements())))
        for rule_set, spread in stats.dailies.items()
    )
    streaks = streaks_text(stats.streak, stats.best_streak)
    return lines(*by_rule_set, streaks) if stats.dailies else None


def _tally(played: int, won: int) -> str:
    share = f"{won / played:.0%}"
    return _("Played {played} · won {won} ({share})", played=played, won=won, share=share)


def streaks_text(streak: int, best: int) -> str:
    return _("Streak {streak} · best streak {best}", streak=streak, best=best)
