"""What a daily post says of the week or month that has just ended."""

from renderers import Picture
from renderers.podium import STEPS, Step, podium_picture, stand_in
from seabattle.community.crownings import Crowning
from seabattle.language import _, ngettext
from seabattle.model import Standing
from seabattle.model.seasons import Span

from ...screens.names import plain
from ...screens.wording import relative, small
from ...words.names import visible
from ...words.terms import dotted, lines, points_text, season_name

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_NAMED = 5


def crowning_text(crowning: Crowning) -> str:
    is_month, name = crowning.season.span is Span.MONTH, season_name(crowning.season)
    players = ngettext("{count} player", "{count} players", crowning.entrants)
    heading = dotted(f"**🏆 {name}**", players)
    if crowning.waits_until:
        waiting = _(
            "Its last fleet can still be finished. The winners will appear here {when}.",
            when=relative(crowning.waits_until),
        )
        return lines(heading, waiting)
    rows = [
        dotted(_row(row, is_month), _in_picture(row, number) if is_month else None)
        for number, row in enumerate(crowning.podium[:_MOST_NAMED], 1)
    ]
    more = len(crowning.podium) - len(rows)
    return lines(
        heading,
        *rows,
        small(ngettext("and {count} more", "and {count} more", more)) if more else None,
    )


def podium_of(crowning: Crowning) -> Picture | None:
    if crowning.season.span is not Span.MONTH or not crowning.podium:
        return None
    steps = [Step(row.place, visible(row.name), row.figures["points"]) for row in crowning.podium]
    return podium_picture(crowning.season.first, steps[:STEPS])


def _row(row: Standing, is_month: bool) -> str:
    title = _("champion of the month") if is_month else _("winner of the week")
    return dotted(
        f"{_MEDALS[row.place]} **{plain(row.name)}**",
        points_text(row.figures["points"]),
        title if row.place == 1 else None,
    )


def _in_picture(row: Standing, number: int) -> str | None:
    if number <= STEPS and (shown_as := stand_in(visible(row.name), number)):
        # Translators: the label is "Player 2", drawn in place of a name that the font lacks.
        return _("“{label}” in the picture", label=shown_as)
    return None
