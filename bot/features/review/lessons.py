"""The card in a review that shows what Nemesis has learnt."""

from renderers import Picture, habits_picture
from renderers.habits import describe_habits
from seabattle.engine import Rules
from seabattle.language import _
from seabattle.sessions.nemesis import Lesson

from ...words.coaching import lesson_text
from ...words.terms import lines


def lesson_card(
    lesson: Lesson, rules: Rules, wants_picture: bool
) -> tuple[str, str, Picture | None]:
    """Return the title, text and picture of the card that says what Nemesis will do next."""
    title, text = _("What Nemesis has learnt"), lesson_text(lesson)
    if not lesson.fleets:
        return title, text, None
    if wants_picture:
        return title, text, habits_picture(lesson.chances, rules.size)
    return title, lines(text, describe_habits(lesson.chances)), None
