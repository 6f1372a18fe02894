"""What every screen that shows a week or a month has in common."""

from seabattle.language import _, date_name, month_name, ngettext
from seabattle.model.seasons import COUNTED_DAYS, Season, Span

from ...screens.controls import Action, Control
from ...screens.screen import Button


def season_name(season: Season) -> str:
    if season.span is Span.MONTH:
        name = month_name(season.first)
        return name[0].upper() + name[1:]  # It is a title, and some languages give no capital.
    return _("Week from {date}", date=date_name(season.first))


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def best_days_text(span: Span) -> str:
    return ngettext("Your best day counts.", "Your best {count} days count.", COUNTED_DAYS[span])


def season_id(season: Season) -> str:
    """A season as component ids hold it, such as `month.2026-01-01`."""
    return f"{season.span}.{season.first}"


def table_button(season: Season) -> Button:
    """A button that opens a private copy of a season's leaderboard, for whoever taps it."""
    # Translators: a table is a ranking, as in a sports league.
    label = _("Month's table") if season.span is Span.MONTH else _("Week's table")
    return Button(label, Control(Action.PAGE, detail=season_id(season)))
