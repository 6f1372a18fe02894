"""Rules, times, ratings and scores in words."""

from collections.abc import Callable
from datetime import date

from seabattle.engine import Level, Rules, RuleSet, rules_for
from seabattle.features.daily.seasons import Season, Span
from seabattle.language import _, current_language, date_name, month_name, ngettext
from seabattle.times.days import number_of

Escape = Callable[[str], str]
"""A function that makes a member's name safe to show."""

_BOLD = "**"
COLOURS = ("🔵", "🟠")


def rules_text(rules: Rules, *, every_option: bool = False) -> str:
    """The rule set's name, with the options that differ from its usual ones."""
    usual, parts = rules_for(rules.rule_set), [rules.rule_set.label]
    if every_option or rules.touching != usual.touching:
        parts.append(touching_text(rules))
    if rules.salvo:
        parts.append(_("Salvo: a shot for each ship afloat") if every_option else _("Salvo"))
    elif every_option or rules.extra_shot != usual.extra_shot:
        parts.append(_("extra shot after a hit") if rules.extra_shot else _("one shot a turn"))
    return dotted(*parts)


def touching_text(rules: Rules) -> str:
    return _("ships may touch") if rules.touching else _("ships may not touch")


def bold(text: str) -> str:
    """Text in Discord's bold. The touch board's catalogues drop the marks, so there it is plain."""
    mark = current_language().catalogue.gettext(_BOLD)
    return f"{mark}{text}{mark}"


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty on one line, with dots between them."""
    return " · ".join(part for part in parts if part)


def duration(seconds: int) -> str:
    """A length of time in words, in its two largest units.

    >>> [duration(seconds) for seconds in (45, 372, 7260, 180000)]
    ['45 s', '6 min 12 s', '2 h 1 min', '2 d 2 h']
    """
    amounts = [seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60]
    texts = [
        _("{days} d", days=amounts[0]),
        _("{hours} h", hours=amounts[1]),
        _("{minutes} min", minutes=amounts[2]),
        _("{seconds} s", seconds=amounts[3]),
    ]
    first = next((unit for unit, amount in enumerate(amounts) if amount), 3)
    return " ".join(
        texts[unit] for unit in range(first, min(first + 2, 4)) if amounts[unit] or unit == first
    )


def and_more(count: int) -> str | None:
    """What ends a list that leaves out `count` entries, or None if it leaves out none."""
    return ngettext("and {count} more", "and {count} more", count) if count > 0 else None


def hints_text(count: int) -> str:
    return ngettext("{count} hint", "{count} hints", count)


def rating_text(rating: float, provisional: bool) -> str:
    return f"{rating:.0f}{'?' if provisional else ''}"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def season_name(season: Season) -> str:
    if season.span is Span.MONTH:
        name = month_name(season.first)
        return name[0].upper() + name[1:]  # It is a title, and some languages give no capital.
    return _("Week from {date}", date=date_name(season.first))


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def against_par(shots: int, par: int) -> str:
    if shots == par:
        return ngettext("{count} shot, level par", "{count} shots, level par", shots)
    if shots > par:
        return ngettext(
            "{count} shot, {gap} over par", "{count} shots, {gap} over par", shots, gap=shots - par
        )
    return ngettext(
        "{count} shot, {gap} under par", "{count} shots, {gap} under par", shots, gap=par - shots
    )


def daily_title(day: date) -> str:
    return _("**Sea Battle daily #{number}**", number=number_of(day))


def hunt_title() -> str:
    return _("**Open hunt**")


def sonar_lesson() -> str:
    return _(
        "Each number counts the ship squares in its row or column, and ships never touch. "
        "Find a line with just enough room, and fire there."
    )


def level_text(level: Level) -> str:
    """How a level plays and how strong it is, in one line. The figures are those for Classic."""
    return {
        Level.EASY: _("Fires at random. Needs about 95 shots for a Classic fleet"),
        Level.MEDIUM: _("Usually follows up a hit. About 68 shots"),
        Level.NORMAL: _("Searches with a plan, and finishes its kills. About 52 shots"),
        Level.HARD: _("Counts where your ships could fit. About 39 shots"),
        Level.EXPERT: _("Finds the best square, and spots ships on the edge. Under 39 shots"),
        Level.NEMESIS: _("An Expert that learns where you hide. Any habit costs you shots"),
    }[level]


def rule_set_text(rule_set: RuleSet) -> str:
    """What a rule set is, in one line."""
    return {
        RuleSet.CLASSIC: _("The game that everyone knows: 10×10, five ships, one shot a turn"),
        RuleSet.GRID: _("A quick 7×7 with five small ships, dealt for you. A hit fires again"),
        RuleSet.TEN: _("As on paper: 10×10, ten ships that never touch. A hit fires again"),
        RuleSet.SONAR: _("A puzzle: the margins count the ship squares in each row and column"),
    }[rule_set]
