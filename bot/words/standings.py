"""A member's stats in a few lines, and the way to a season's table."""

from collections.abc import Sequence
from itertools import starmap
from statistics import fmean

from seabattle.engine import Level, RuleSet
from seabattle.features.daily.seasons import Season, Span
from seabattle.features.standings.stats import DuelRecord, Stats
from seabattle.language import _, ngettext

from .offers import Offer
from .terms import dotted, lines, rating_text, season_name


def stats_summary(figures: Stats) -> dict[str, str]:
    """The headline figures, by heading. A kind of game that the member has not played has none."""
    sections = {
        _("Against the computer"): _against_computer(figures),
        _("Duels"): lines(
            *(dotted(key.label, *duel_record(one)) for key, one in figures.duels.items()),
            ngettext("⚔️ {count} arena won", "⚔️ {count} arenas won", figures.arenas_won)
            if figures.arenas_won
            else None,
        ),
        _("Daily challenge"): _dailies(figures),
        _("Accuracy"): lines(*starmap(_accuracy, figures.accuracy.items())),
    }
    return {heading: text for heading, text in sections.items() if text}


def duel_record(duel: DuelRecord) -> list[str]:
    rating = duel.rating and rating_text(duel.rating.rating, duel.rating.is_provisional)
    return [
        _("Rating **{rating}**", rating=rating) if rating else _("Unrated"),
        tally_text(duel.played, duel.won),
    ]


def _accuracy(rule_set: RuleSet, games: Sequence[float]) -> str:
    return ngettext(
        "{name} {accuracy}% in {count} game",
        "{name} {accuracy}% over {count} games",
        len(games),
        name=rule_set.label,
        accuracy=round(fmean(games)),
    )


def _against_computer(figures: Stats) -> str | None:
    records = figures.computer
    if not records:
        return None
    played, won = (
        sum(getattr(one, name) for one in records.values()) for name in ("played", "won")
    )
    beaten = [level for (_rules, level), record in records.items() if record.won]
    best = max(beaten, key=list(Level).index, default=None)
    return lines(tally_text(played, won), best and _("Best win: {level}", level=best.label))


def _dailies(figures: Stats) -> str | None:
    by_rule_set = (
        dotted(
            rule_set.label,
            ngettext("{count} day finished", "{count} days finished", len(shots)),
            ngettext("best {count} shot", "best {count} shots", min(shots.values())),
        )
        for rule_set, shots in figures.dailies.items()
    )
    streaks = streaks_text(figures.streak, figures.best_streak)
    return lines(*by_rule_set, streaks) if figures.dailies else None


def tally_text(played: int, won: int) -> str:
    share = f"{won / played:.0%}"
    return _("Played {played} · won {won} ({share})", played=played, won=won, share=share)


def streaks_text(streak: int, best: int) -> str:
    return _("Streak {streak} · best streak {best}", streak=streak, best=best)


def season_id(season: Season) -> str:
    """A season as component ids hold it, such as `month.2026-01-01`."""
    return f"{season.span}.{season.first}"


def table_offer(season: Season) -> Offer:
    """The offer to open a private copy of a season's leaderboard, for whoever takes it."""
    # Translators: a table is a ranking, as in a sports league.
    label = _("Month's table") if season.span is Span.MONTH else _("Week's table")
    return Offer("page", label, {"season": season_id(season)})


def crowned_table_offer(season: Season) -> Offer:
    """The same for a season that has just ended, with a label that says which it is."""
    if season.span is Span.MONTH:
        label = _("Table: {month}", month=season_name(season))
    else:
        label = _("Last week's table")
    return table_offer(season)._replace(label=label)
