"""What players of duels at daily pace sent and were told, checked against what is stored."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from seabattle.features.duel import DUEL
from seabattle.features.private_duel import FOUND, INVITED
from seabattle.model import Pace, Phase

WAYS = [
    f"shots {when} {how}" for when in ("ahead", "in turn") for how in ("by buttons", "on pages")
]
_NONCE = re.compile(r"n(?P<game>[0-9a-f]+)\.(?P<step>\d+[a-z])")
"""A ping's nonce begins with its game, and then the shots fired and the phase."""


@dataclass
class SeatRecord:
    sent: list = field(default_factory=list)
    answered: list = field(default_factory=list)
    phrases_sent: list = field(default_factory=list)
    """From the last one that was answered, if any was."""
    phrases_answered: int = 0

    def note_phrase_answered(self):
        del self.phrases_sent[:-1]
        self.phrases_answered += 1


class Record:
    def __init__(self):
        self.seats = defaultdict(SeatRecord)
        """By game and side."""
        self.takers, self.seated = defaultdict(set), defaultdict(set)
        """By game: the members who were shown it as found, and the guests who were let in."""
        self.messages, self.ways, self.turned_away = [], Counter(), 0

    @property
    def pings(self):
        """The member, game and step of every ping that Discord took, even if it was deleted.

        A challenge's board, which is sent again if a kill kept it from being recorded, is no step.
        """
        sent = (one for one in self.messages if not one.nonce.startswith("b"))
        named = ((one.pings, _NONCE.match(one.nonce)) for one in sent)
        return [(user, int(at["game"], 16), at["step"]) for users, at in named for user in users]

    def has_pinged(self, user_id, game_id):
        return any(ping[:2] == (user_id, game_id) for ping in self.pings)


async def audit(store, record):
    """Check the database while the players rest. Returns how often each thing has happened."""
    # A second process may still be finishing what it was asked.
    games, waiting, guests = await store.snapshot("games", "waiting_fleets", "guests")
    rows = [row for row in games if row.pace == Pace.DAILY]
    begun = {row.id: await store.match(row.id) for row in rows if row.started_at}
    for match in begun.values():
        for side in (0, 1):
            _check_seat(match, side, record.seats[match.id, side])
    assert {game for game, _side in record.seats} <= begun.keys(), "a game was lost"
    taken = _check_taken([row for row in rows if row.mode == FOUND], record)
    _check_waiting([row for row in rows if row.mode == FOUND], waiting)
    _check_guests([row for row in rows if row.mode == INVITED], guests, record)
    repeated = [ping for ping, times in Counter(record.pings).items() if times > 1]
    assert not repeated, f"pinged twice for one step: {repeated}"
    finished = Counter(match.mode for match in begun.values() if match.winner is not None)
    return {
        **{way: record.ways[way] for way in WAYS},
        "fleets taken within a server": sum(row.rated for row in taken),
        "fleets taken across servers": sum(not row.rated for row in taken),
        "guests seated": len(record.seated),
        "guests turned away from a used link": record.turned_away,
        "phrases": sum(seat.phrases_answered for seat in record.seats.values()),
        "pings": len(record.pings),
        "found duels finished": finished[FOUND],
        "guests' duels finished": finished[INVITED],
        "public duels finished": finished[DUEL],
    }


def _check_seat(match, side, seat):
    """Each answered shot is stored once and in order, in the game or ahead. No other is."""
    stored = [shot.square for shot in match.game.target_of(side).shots]
    if side != (match.side_to_fire if match.winner is None else match.winner):
        stored += match.ahead
    story = f"game {match.id}, side {side}: {seat}, but stored {stored}"
    assert len(stored) == len(set(stored)), f"a shot was repeated in {story}"
    assert _is_within(seat.answered, stored), f"a shot was lost in {story}"
    assert _is_within(stored, seat.sent), f"a shot was never sent in {story}"
    remark = match.seats[side].remark
    assert remark[0] in seat.phrases_sent if remark else not seat.phrases_answered, story


def _is_within(some, whole):
    """Whether one list is another with some items left out."""
    rest = iter(whole)
    return all(one in rest for one in some)


def _check_taken(found, record):
    """Each game that has two players was entered from exactly one other, with that one's fleet."""
    taken = {row.id: row for row in found if row.player_1}
    moved = [row for row in found if row.rematch_id]
    assert sorted(row.rematch_id for row in moved) == sorted(taken), "a fleet was taken twice"
    for own in moved:
        game = taken[own.rematch_id]
        assert game.player_0 != game.player_1, f"game {game.id} was taken by its owner"
        assert (game.player_1, game.fleet_1) == (own.player_0, own.fleet_0), game.id
        assert game.rule_set == own.rule_set, game.id
        assert game.rated == (game.guild_id == own.guild_id), game.id
    for game_id, takers in record.takers.items():
        assert takers == {taken[game_id].player_1}, f"game {game_id} was taken twice"
    return taken.values()


def _check_waiting(found, waiting):
    offered = [row for row in found if row.phase == Phase.OFFERED and row.ready_0]
    assert {(row.game_id, row.user_id, row.guild_id, row.rules.split()[0]) for row in waiting} == {
        (row.id, row.player_0, row.guild_id, row.rule_set) for row in offered
    }, "the waiting fleets are not the offered games"


def _check_guests(invited, guests, record):
    seated = {row.id: row for row in invited if row.player_1}
    for game_id, names in record.seated.items():
        assert names == {seated[game_id].name_1}, f"invitation {game_id} seated {names}"
    assert sorted(row.user_id for row in guests) == sorted(row.player_1 for row in seated.values())
