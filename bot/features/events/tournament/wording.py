"""What a tournament's messages have in common."""

from collections.abc import Sequence

from discord import ButtonStyle

from seabattle.features.events.tournament.tournament import Tournament
from seabattle.language import _

from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.offers import button_for
from ....screens.screen import Button
from ....words.events.tournament import bracket_offer, entrants_title, tournament_ending
from ....words.terms import and_more, dotted, rules_text

IN_WORDS, NEWS = "words", "news"
"""The Bracket button's detail on the post, and on the news. On a game it has none."""


def heading(tournament: Tournament) -> str:
    return dotted(
        _("🏆 **Sea Battle tournament**"), rules_text(tournament.rules), tournament.pace.label
    )


def ending(tournament: Tournament, champion: str | None = None) -> str | None:
    """How a tournament ended, in words, if it has. `champion` replaces the winner's name."""
    return tournament_ending(tournament, lambda name: champion or f"**{escape_name(name)}**")


def as_many_as_fit(items: Sequence[str], room: int) -> str:
    shown = list(items)
    while len(dotted(*shown)) > room:
        shown.pop()
    return dotted(*shown, and_more(len(items) - len(shown)))


def bracket_button(tournament_id: int, detail: str) -> Button:
    return button_for(bracket_offer(tournament_id, detail))


def words_button(tournament: Tournament) -> Button:
    """The button that lists entrants or pairings. Every stage has it, so it identifies the post."""
    label = _("Bracket in words") if tournament.size else entrants_title()
    return bracket_button(tournament.id, IN_WORDS)._replace(label=label)


def play_button(tournament_id: int, round_of: int = 0) -> Button:
    """The button that shows whoever taps it their own game."""
    control = Control("tournament-play", tournament_id, round_of)
    return Button(_("Play"), control, ButtonStyle.success)
