"""What a leaderboard says: its title, how it is ranked, and each row's figures."""

from datetime import datetime

from renderers.words import days_text, shots_text
from seabattle.engine import Level, RuleSet
from seabattle.features.daily.seasons import COUNTED_DAYS, Span
from seabattle.features.duel.ratings import Duelist, rating_of
from seabattle.features.standings.leaderboards import Leaderboard, Table
from seabattle.language import _, ngettext, number, phrase
from seabattle.members.rankings import Figures, Standing

from .terms import dotted, duration, points_text, rating_text, season_name

_BY_RATING = phrase(
    "Rated duels. ? marks a provisional rating. † marks one earned against fewer than three "
    "different opponents, which ranks below the rest."
)
_BY_RECORD = phrase("Hardest level beaten without hints, then fewest shots.")
_BY_POINTS = phrase(
    "A daily earns 30 points at par, one more for each shot under and one fewer for each shot "
    "over, from 1 to 40."
)
SONAR_POINTS = phrase("A Sonar earns 40, less 3 for each miss.")
_TITLES = {
    "ratings": (phrase("Ratings"), _BY_RATING),
    "records": (phrase("Against the computer"), _BY_RECORD),
    Leaderboard.TODAY: (phrase("Daily · today"), phrase("Fewest shots.")),
    Leaderboard.WEEK: (phrase("Daily · this week"), _BY_POINTS),
    Leaderboard.MONTH: (phrase("Daily · this month"), _BY_POINTS),
    Leaderboard.STREAKS: (phrase("Daily · streaks"), phrase("Days in a row, still unbroken.")),
}


def title_of(board: Leaderboard) -> str:
    rule_set, kind = board.parts
    return dotted(_TITLES[kind][0].translated(), rule_set.label if rule_set else None)


def table_title(table: Table) -> str:
    season = table.season
    return _("Daily · {season}", season=season_name(season)) if season else title_of(table.board)


def how_ranked(table: Table) -> str:
    if table.is_sonar:
        return _("Fewest shots. Today is a Sonar, so a tie goes to the quicker time.")
    told = _TITLES[table.board.parts[1]][1].translated()
    if table.season is None:
        return told
    return f"{told} {SONAR_POINTS.translated()} {best_days_text(table.season.span)}"


def best_days_text(span: Span) -> str:
    return ngettext("Your best day counts.", "Your best {count} days count.", COUNTED_DAYS[span])


def is_final(table: Table, now: datetime) -> bool:
    return table.closes_at is not None and table.closes_at <= now


def empty_text(table: Table, now: datetime) -> str:
    return _("Nobody scored.") if is_final(table, now) else _("Nobody is here yet.")


def figures_of(board: Leaderboard, row: Standing, now: datetime) -> tuple[str, str]:
    """A row's figures: the short one that ranks it, and the others."""
    figures = row.figures
    match board.parts[1]:
        case "ratings":
            current = rating_of(Duelist(*(figures[name] for name in Duelist._fields)), now)
            mark = "" if figures["established"] else " †"
            won = _("won {won} of {played}", won=figures["won"], played=figures["played"])
            return rating_text(current.rating, current.is_provisional) + mark, won
        case "records":
            return f"{Level(figures['level']).label} 🎯{figures['fewest_shots']}", dotted(
                ngettext("{count} win", "{count} wins", figures["won"]),
                _("fastest {time}", time=duration(figures["best_seconds"])),
            )
        case Leaderboard.TODAY:
            return shots_text(figures["shots"]), duration(figures["seconds"])
        case Leaderboard.WEEK | Leaderboard.MONTH:
            return points_text(figures["points"]), dotted(
                days_text(figures["days"]), _classic_average(figures)
            )
        case _:
            return days_text(figures["streak"]), _("best {days}", days=figures["best_streak"])


def _classic_average(figures: Figures) -> str | None:
    """A season's mean shots in Classic. A Sonar takes about half as many, so it is left out."""
    if not (days := figures["days"] - figures["sonar_days"]):
        return None
    mean = _("average {shots} shots", shots=number(figures["shots"] / days, 1))
    return f"{mean} ({RuleSet.CLASSIC.label})" if figures["sonar_days"] else mean
