"""The ways to a season's table."""

from seabattle.features.daily.seasons import Season, Span
from seabattle.language import _

from .offers import Offer
from .terms import season_name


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
