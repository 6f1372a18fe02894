"""Reading a fleet as a person typed it.

`words` splits the text into words, `entries` groups them by ship, `editions` allows for the
boxed games' ship names, and `ships` places each ship.
"""

from contextlib import suppress

from seabattle.engine.errors import MalformedFleet, Refusal
from seabattle.engine.fleets import Fleet
from seabattle.engine.rules import Rules
from seabattle.engine.squares import Square
from seabattle.engine.typed import tidy
from seabattle.engine.typed_fleets.editions import translate_boxed_names
from seabattle.engine.typed_fleets.entries import entries_in_description, ways_to_group
from seabattle.engine.typed_fleets.ships import advice_for, fleet_from
from seabattle.engine.typed_fleets.words import Mark, words_in
from seabattle.language import phrase

MAX_FLEET_TEXT = 800
"""Room to paste the bot's description of a grid: 600 characters in English, more if translated."""

_MAX_SQUARES = 40  # Twice the largest fleet, written square by square.


def read_fleet(text: str, rules: Rules) -> Fleet:
    """Read a fleet in any form that `parse_fleet` takes, in the reader's own column letters."""
    # Tidying can lengthen text, since some single characters stand for whole words.
    if len(text) > MAX_FLEET_TEXT or len(tidy(text)) > MAX_FLEET_TEXT:
        raise _too_long(rules)
    words = words_in(text, rules)
    if Mark.UNKNOWN in words and (entries := entries_in_description(words, rules)):
        return fleet_from(entries, rules)
    if sum(isinstance(word, Square) for word in words) > _MAX_SQUARES:
        raise _too_long(rules)
    ways = [translate_boxed_names(entries, rules) for entries in ways_to_group(words, rules)]
    for entries in ways:
        with suppress(Refusal):
            return fleet_from(entries, rules)
    return fleet_from(ways[0], rules)  # Raises what is wrong with the likeliest way.


def _too_long(rules: Rules) -> MalformedFleet:
    return MalformedFleet(
        phrase("That is too long for a fleet. {advice}", advice=advice_for(rules))
    )
