"""What a tournament's messages have in common."""

from collections.abc import Sequence

from renderers.bracket_words import Meeting
from seabattle.language import _, ngettext
from seabattle.model import Pace
from seabattle.model.brackets import NOBODY
from seabattle.model.tournaments import Stage, Tournament

from ...screens.controls import Action, Control
from ...screens.names import plain
from ...screens.screen import Button
from ...words.terms import dotted, rules_text

IN_WORDS, NEWS = "words", "news"
"""The Bracket button's detail on the post, and on the news. On a game it has none."""


def heading(tournament: Tournament) -> str:
    pace = _("live pace") if tournament.pace is Pace.LIVE else _("daily pace")
    return dotted(_("🏆 **Sea Battle tournament**"), rules_text(tournament.rules), pace)


def names_of(tournament: Tournament) -> dict[int, str]:
    """The players' names by seed. They are not yet escaped for a message."""
    known = {seed: entrant.member.name for seed, entrant in tournament.by_seed.items()}
    return {seed: known.get(seed, _("A former player")) for seed in range(1, tournament.size + 1)}


def rounds_of(tournament: Tournament) -> list[list[Meeting]]:
    rounds = tournament.bracket.rounds
    drawn = [[Meeting(one.seeds, one.winner) for one in pairings] for pairings in rounds]
    if tournament.stage is Stage.UNPLAYED:
        drawn[-1] = [drawn[-1][0]._replace(winner=NOBODY)]
    return drawn


def ending(tournament: Tournament, champion: str | None = None) -> str | None:
    """How a tournament ended, in words, if it has. `champion` replaces the winner's name."""
    if tournament.stage is Stage.FINISHED:
        if seed := tournament.bracket.champion:
            name = champion or f"**{plain(names_of(tournament)[seed])}**"
            return _("👑 {name} wins the tournament!", name=name)
        return _("There is no champion: the last players in it did not turn up.")
    return {
        Stage.CALLED_OFF: _("This tournament has been called off."),
        Stage.TOO_FEW: _("This tournament is called off: too few had joined by its start."),
        Stage.UNPLAYED: _("This tournament is called off: a title needs a game won, and none was."),
        Stage.LAPSED: _("Nobody started this tournament, so it has lapsed."),
        Stage.STRANDED: _("This tournament is called off: I could no longer post in its channel."),
    }.get(tournament.stage)


def as_many_as_fit(items: Sequence[str], room: int) -> str:
    shown = list(items)
    while len(dotted(*shown)) > room:
        shown.pop()
    more = len(items) - len(shown)
    return dotted(*shown, ngettext("and {count} more", "and {count} more", more) if more else None)


def bracket_button(tournament_id: int, detail: str = "") -> Button:
    # Translators: the chart of who plays whom in a knockout.
    return Button(_("Bracket"), Control(Action.BRACKET, tournament_id, detail=detail))


def words_button(tournament: Tournament) -> Button:
    """The button that lists entrants or pairings. Every stage has it, so it identifies the post."""
    label = _("Bracket in words") if tournament.size else _("Entrants")
    return Button(label, Control(Action.BRACKET, tournament.id, detail=IN_WORDS))
