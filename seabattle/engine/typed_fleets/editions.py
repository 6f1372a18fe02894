"""Reading the ship names of boxed games, which give some of our names to longer ships.

| Length | Here | Hasbro's Battleship | The usual French game |
|---|---|---|---|
| 4 | Dreadnought | Battleship | Croiseur |
| 3 | Cruiser | Destroyer | Contre-torpilleur |
| 2 | Destroyer | Patrol Boat | Torpilleur |
"""

from seabattle.engine.rules import CLASSIC, CRUISER, DESTROYER, DREADNOUGHT, PATROL_BOAT, Rules
from seabattle.engine.typed_fleets.entries import Entry
from seabattle.engine.typed_fleets.words import LONG_DESTROYER

_OTHER_MEANING = {
    PATROL_BOAT: DESTROYER,
    DESTROYER: CRUISER,
    LONG_DESTROYER: CRUISER,
    CRUISER: DREADNOUGHT,
}
"""Shortest first, since each change of name can force the next."""


def translate_boxed_names(entries: list[Entry], rules: Rules) -> list[Entry]:
    """Replace a boxed game's names in a Classic fleet with ours.

    A name changes only on evidence: Classic has no such ship, or it was typed with the other
    length, or it was typed with no length and a renamed ship has taken its place.
    """
    if rules.ships != CLASSIC.ships:
        return entries
    renamed, taken = list(entries), set()
    for name, meant in _OTHER_MEANING.items():
        for at, entry in enumerate(entries):
            lengths = _typed_lengths(entry)
            is_displaced = not lengths and name in taken
            means_other = name not in rules.ships or meant.length in lengths or is_displaced
            if name in entry.kinds and means_other:
                renamed[at] = Entry([meant if word == name else word for word in entry.words])
                taken.add(meant)
    return renamed


def _typed_lengths(entry: Entry) -> set[int]:
    """Return the lengths that an entry gives, as numbers or by its two ends."""
    if len(entry.squares) < 2:
        return entry.lengths
    start, end = min(entry.squares), max(entry.squares)
    return {end.column - start.column + end.row - start.row + 1}
