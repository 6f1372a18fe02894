"""A knockout bracket as plain data, and in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from renderers.words import MAX_ALT
from seabattle.language import _, ngettext


class Meeting(NamedTuple):
    """A pairing: two seeds and the winner. None means not known yet, and 0 means nobody."""

    seeds: tuple[int | None, int | None]
    winner: int | None
    afloat: tuple[int, int] | None = None
    """How many ships each player has left, while their battle is on."""


Rounds = Sequence[Sequence[Meeting]]
Names = Mapping[int, str]
"""Players' names by seed."""


def round_name(round_of: int) -> str:
    """
    >>> [round_name(players) for players in (2, 4, 8, 16)]
    ['Final', 'Semi-finals', 'Quarter-finals', 'Round of 16']
    """
    named = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals")}
    # Translators: the round of a knockout that has 16, 32 or 64 players.
    return named.get(round_of) or _("Round of {players}", players=round_of)


def describe_meeting(meeting: Meeting, names: Names) -> str | None:
    """A pairing in words, or None while neither player is known."""
    players = [names[seed] for seed in meeting.seeds if seed]
    if not players:
        return None
    if None in meeting.seeds:
        return _("{name} awaits an opponent", name=players[0])
    if len(players) == 1:
        # Translators: they go to the next round without a game.
        return _("{name} has a bye", name=players[0])
    if meeting.winner is None and meeting.afloat:
        score = "–".join(map(str, meeting.afloat))
        return _(
            "{one} vs {other}, {score} in ships afloat",
            one=players[0],
            other=players[1],
            score=score,
        )
    if meeting.winner is None:
        return _("{one} vs {other}", one=players[0], other=players[1])
    if not meeting.winner:
        return _("{one} and {other} are both out", one=players[0], other=players[1])
    winner, loser = players if meeting.winner == meeting.seeds[0] else players[::-1]
    return _("{winner} went through against {loser}", winner=winner, loser=loser)


def describe_bracket(rounds: Rounds, names: Names) -> str:
    """A bracket as alt text, cut to fit: rounds with games to play, then the latest results."""
    parts = [
        ngettext("A bracket for {count} player.", "A bracket for {count} players.", len(names))
    ]
    if champion := rounds[-1][0].winner:
        parts.append(_("{name} is the champion.", name=names[champion]))
    playing = [one for one in rounds if any(all(m.seeds) and m.winner is None for m in one)]
    for meetings in [*playing, *(one for one in reversed(rounds) if one not in playing)]:
        games_first = sorted(meetings, key=lambda meeting: not all(meeting.seeds))
        told = [text for one in games_first if (text := describe_meeting(one, names))]
        title = f"{round_name(2 * len(meetings))}: "
        parts += [f"{title * (index == 0)}{text}." for index, text in enumerate(told)]
    if len(" ".join(parts)) <= MAX_ALT:
        return " ".join(parts)
    rest = _("The bracket in words has the rest.")
    while len(" ".join([*parts, rest])) > MAX_ALT:
        parts.pop()
    return " ".join([*parts, rest])
