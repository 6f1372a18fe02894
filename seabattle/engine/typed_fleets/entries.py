"""Deciding which of a typed fleet's words belong to which ship."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise

from seabattle.engine.rules import Rules, ShipClass
from seabattle.engine.squares import Square
from seabattle.engine.typed_fleets.words import Direction, Mark, Word

# The sets of punctuation that may separate ships, in the order tried. Commas are tried last,
# because they also occur within a ship, as in "A1, down".
_DIVIDERS = ({Mark.LINE}, {Mark.LINE, Mark.STOP}, {Mark.LINE, Mark.STOP, Mark.COMMA})


@dataclass
class Entry:
    """The words that were typed for one ship."""

    words: list[Word] = field(default_factory=list)

    @property
    def squares(self) -> list[Square]:
        return [word for word in self.words if isinstance(word, Square)]

    @property
    def kinds(self) -> set[ShipClass]:
        return {word for word in self.words if isinstance(word, ShipClass)}

    @property
    def directions(self) -> set[Direction]:
        return {word for word in self.words if isinstance(word, Direction)}

    @property
    def lengths(self) -> set[int]:
        return {word for word in self.words if isinstance(word, int)}


def ways_to_group(words: list[Word], rules: Rules) -> list[list[Entry]]:
    """List the ways to group the words into ships, likeliest first.

    First come those where punctuation gives the right number of ships. The last ignores it.
    """
    ways = []
    for dividers in _DIVIDERS:
        parts = groupby(words, key=lambda word: word in dividers)
        entries = [Entry(list(part)) for is_divider, part in parts if not is_divider]
        entries = [entry for entry in entries if not set(entry.words) <= _DIVIDERS[-1]]
        if len(entries) == len(rules.ships):
            ways.append(entries)
    return [*ways, _word_by_word([word for word in words if word not in _DIVIDERS[-1]], rules)]


def entries_in_description(words: list[Word], rules: Rules) -> list[Entry] | None:
    """Pick the ships out of the bot's own description of a grid, or return None if it is not one.

    Such a description gives each ship as "Carrier A1 to A5", among other sentences.
    """
    entries = []
    for at, word in enumerate(words):
        if isinstance(word, ShipClass):
            shape = [ShipClass, Square] if word.length == 1 else [ShipClass, Square, Mark, Square]
            said = words[at : at + len(shape)]
            if list(map(type, said)) == shape and said[2:3] in ([], [Mark.TO]):
                entries.append(Entry(said))
    named = [kind for entry in entries for kind in entry.kinds]
    return entries if sorted(named) == sorted(rules.ships) else None


def is_unbroken_line(squares: list[Square]) -> bool:
    """Check that the squares, in any order, lie along one row or column with no gap."""
    steps = {(b.column - a.column, b.row - a.row) for a, b in pairwise(sorted(squares))}
    return steps in ({(1, 0)}, {(0, 1)})


def _word_by_word(words: list[Word], rules: Rules) -> list[Entry]:
    """Group words without punctuation: a ship starts at each word that cannot join the last."""
    leading = _types_written_first(words)
    entries: list[Entry] = []
    for word, following in pairwise([*words, Mark.LINE]):
        if not entries:
            starts_a_ship = True
        elif not entries[-1].squares:
            starts_a_ship = False
        elif isinstance(word, Square):
            starts_a_ship = not _continues(entries[-1], word, following, rules)
        elif word is Mark.UNKNOWN:
            starts_a_ship = len(entries[-1].squares) > 1 or bool(entries[-1].directions)
        else:
            starts_a_ship = type(word) in leading
        if starts_a_ship:
            entries.append(Entry())
        entries[-1].words.append(word)
    return entries


def _types_written_first(words: list[Word]) -> set[type]:
    """Find the types of word (name, direction, length) that this text puts before the squares."""
    places = [at for at, word in enumerate(words) if isinstance(word, Square)] or [0]
    before_the_first = set(map(type, words[: places[0]])) - {Mark}
    after_the_last = set(map(type, words[places[-1] :]))
    return before_the_first | ({ShipClass} - after_the_last)


def _continues(entry: Entry, square: Square, following: Word, rules: Rules) -> bool:
    """Decide whether the square belongs to this entry's ship, or starts the next one."""
    is_joined = entry.words[-1] is Mark.TO
    if len(entry.squares) > 1:
        # Where ships may touch, a third square in line could as well start the next ship.
        return is_unbroken_line([*entry.squares, square]) and (is_joined or not rules.touching)
    if entry.directions:
        return is_joined
    # Where a ship may have one square, "A1 A3" could as well be two ships.
    shortest = min(kind.length for kind in entry.kinds or rules.ships)
    shortest = max(shortest, rules.ships[-1].length)  # A boxed game's Patrol Boat has two.
    return is_joined or (shortest > 1 and following is not Mark.TO)
