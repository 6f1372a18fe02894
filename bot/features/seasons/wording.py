"""What every screen that shows a week or a month has in common."""

from seabattle.language import _, ngettext
from seabattle.model.seasons import COUNTED_DAYS, Season, Span

from ...screens.controls import Control
from ...screens.screen import Button


def best_days_text(span: Span) -> str:
    return ngettext("Your best day counts.", "Your best {count} days count.", COUNTED_DAYS[span])


def season_id(season: Season) -> str:
    """A season as component ids hold it, such as `month.2026-01-01`."""
    return f"{season.span}.{season.first}"


def table_button(season: Season) -> Button:
    """A button that opens a private copy of a season's leaderboard, for whoever taps it."""
    # Translators: a table is a ranking, as in a sports league.
    label = _("Month's table") if season.span is Span.MONTH else _("Week's table")
    return Button(label, Control("page", detail=season_id(season)))
