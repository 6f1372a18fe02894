"""A week or a month of the daily league: how it is scored, and who won it."""

from collections.abc import Sequence

from renderers import Picture
from renderers.cards.podium import STEPS, Step, podium_picture
from seabattle.features.daily.crownings import Crowning
from seabattle.features.daily.seasons import Span
from seabattle.language import _
from seabattle.members.rankings import Standing

from ...screens.names import escape_name
from ...screens.wording import relative
from ...words.names import visible
from ...words.terms import dotted, points_text, season_name

_MOST_NAMED = 2


def crowning_text(crowning: Crowning) -> str:
    """Name a season's winner in one line, or say when it will be decided."""
    is_month = crowning.season.span is Span.MONTH
    name = season_name(crowning.season) if is_month else _("Last week")
    if crowning.waits_until:
        return _("🏆 {season} is decided {when}.", season=name, when=relative(crowning.waits_until))
    winners = [row for row in crowning.podium if row.place == 1]
    points = points_text(winners[0].figures["points"])
    return dotted(f"{'🏆' if is_month else '🥇'} {name}: **{first_names(winners)}**", points)


def first_names(rows: Sequence[Standing]) -> str:
    """The names of those who share a place, or of the first few."""
    names = ", ".join(escape_name(row.name) for row in rows[:_MOST_NAMED])
    return f"{names} +{len(rows) - _MOST_NAMED}" if len(rows) > _MOST_NAMED else names


def podium_of(crowning: Crowning) -> Picture | None:
    if crowning.season.span is not Span.MONTH or not crowning.podium:
        return None
    steps = [Step(row.place, visible(row.name), row.figures["points"]) for row in crowning.podium]
    return podium_picture(crowning.season.first, steps[:STEPS])
