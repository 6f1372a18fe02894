"""What a member's settings and their data say."""

from typing import NamedTuple

from seabattle.language import Phrase, _, phrase

AUTOMATIC = "auto"
"""The choice of language that follows a member's Discord."""


class Switch(NamedTuple):
    label: Phrase
    when_on: Phrase
    when_off: Phrase


SWITCHES = {
    "text_mode": Switch(
        phrase("Text mode"),
        phrase("words in place of pictures, for screen readers"),
        phrase("boards are pictures; turn it on for a screen reader"),
    ),
    "pings": Switch(
        phrase("Pings"),
        phrase("for challenges, reminders, and your turn in a daily-pace duel"),
        phrase("challenges and turns name you without a ping, and private duels post nothing"),
    ),
    "remarks": Switch(
        phrase("Phrases"),
        phrase("opponents can send you set phrases, such as Good game"),
        phrase("you see none of the phrases that opponents send"),
    ),
    "listed": Switch(
        phrase("Leaderboards"),
        phrase("others can see your results and stats"),
        phrase("you are left out of tables, and your stats and reviews are private"),
    ),
}


def data_text() -> str:
    return _("The file has all that Sea Battle stores on you, except fleets that are still hidden.")


def deletion_lines() -> list[str]:
    """What to tell a member before deleting their data. The last line is small print."""
    return [
        _("**Delete all your Sea Battle data?** This can't be undone."),
        _(
            "Your solo games, dailies, stats, ratings, training and settings go. "
            "Duels under way are resigned, and past ones stay in your opponents' records "
            "without your name or id."
        ),
        _("You leave any tournament, and its bracket no longer names you."),
        _(
            "Your name is taken off posts, shared results and the last 30 days' boards. It stays "
            "in older boards, pings and threads' names, where a moderator can delete it."
        ),
        _(
            "A scrambled mark keeps limits, any exclusion and today's one go from starting "
            "afresh. Each is deleted once it no longer applies."
        ),
    ]
