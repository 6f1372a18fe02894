"""The card in a review that shows what Nemesis has learnt."""

from renderers import Picture, habits_picture
from renderers.habits import describe_habits
from seabattle.engine import Rules
from seabattle.language import _, ngettext, phrase
from seabattle.sessions.nemesis import Habit, Lesson

from ...screens.screen import lines

_SENTENCES = {
    Habit.NONE: phrase("It has found no clear habit, so it hunts a new fleet much as Expert does."),
    Habit.REPEATS: phrase("You use the same fleets again, so it tries those first."),
    # Translators: to turn a fleet is to rotate the whole board.
    Habit.TURNS: phrase("You mirror or turn your earlier fleets, so it tries them every way."),
    Habit.MOVES: phrase("You move only a ship or two, so it looks where the others were."),
    Habit.RIM: phrase("You like to hide along the edge, so it searches there first."),
    Habit.MIDDLE: phrase("You keep away from the edge, so it searches the middle first."),
    Habit.FAVOURITES: phrase("You have favourite squares, so it searches those first."),
}


def lesson_card(
    lesson: Lesson, rules: Rules, wants_picture: bool
) -> tuple[str, str, Picture | None]:
    """Return the title, text and picture of the card that says what Nemesis will do next."""
    title = _("What Nemesis has learnt")
    if not lesson.fleets:
        text = _(
            "Nothing: these fleets are dealt at random, so it plays as Expert. "
            "It learns your habits in Classic, where you place your own."
        )
        return title, text, None
    seen = ngettext(
        "After this game, Nemesis remembers {count} fleet of yours.",
        "After this game, Nemesis remembers {count} fleets of yours.",
        lesson.fleets,
    )
    text = lines(
        seen,
        _("It will try this game's fleet first.")
        if lesson.tries_latest_first
        else _("It soon recognises a fleet that you have used lately."),
        _SENTENCES[lesson.habit].translated(),
        # Translators: Shuffle is the button that deals a fleet at random.
        _("**Shuffle** deals a fleet that it can't guess."),
    )
    if wants_picture:
        return title, text, habits_picture(lesson.chances, rules.size)
    return title, lines(text, describe_habits(lesson.chances)), None
