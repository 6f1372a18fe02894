"""What players of duels at daily pace sent and were told, checked against what is stored."""

import re
from collections import Counter, defaultdict

from seabattle.features.duel import DUEL
from seabattle.features.private_duel import FOUND, INVITED
from seabattle.model import Pace, Phase
from tests.support.process.members import FRONT_ENDS

AT_DAILY_PACE = f"pace = '{Pace.DAILY}'"
WAYS = [f"shots {when} {where}" for when in ("ahead", "in turn") for where in FRONT_ENDS]
_NONCE = re.compile(r"n(?P<game>[0-9a-f]+)\.(?P<step>\d+[a-z])")
"""A ping's nonce begins with its game, and then the shots fired and the phase."""


class Record:
    def __init__(self):
        self.takers, self.seated = defaultdict(set), defaultdict(set)
        """By game: the members who were shown it as found, and the guests who were let in."""
        self.messages, self.turned_away = [], 0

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


async def audit(group):
    """Check the database while the players rest."""
    store, record = group.store, group.record
    group.check_shots(await store.matches(f"{AT_DAILY_PACE} AND started_at IS NOT NULL"))
    rows = await store.rows("games", AT_DAILY_PACE)
    found = [row for row in rows if row.mode == FOUND]
    _check_taken(found, record)
    _check_waiting(found, await store.rows("waiting_fleets"))
    _check_guests([row for row in rows if row.mode == INVITED], await store.rows("guests"), record)
    repeated = [ping for ping, times in Counter(record.pings).items() if times > 1]
    assert not repeated, f"pinged twice for one step: {repeated}"


async def happened(group):
    record, rows = group.record, await group.store.rows("games", AT_DAILY_PACE)
    taken = [row for row in rows if row.mode == FOUND and row.player_1]
    finished = Counter(row.mode for row in rows if row.winner is not None)
    return {
        **{way: group.counts[way] for way in WAYS},
        "fleets left": sum(
            row.mode == FOUND and row.ready_0 and not row.rematch_id for row in rows
        ),
        "fleets taken within a server": sum(row.rated for row in taken),
        "fleets taken across servers": sum(not row.rated for row in taken),
        "guests seated": len(record.seated),
        "guests turned away from a used link": record.turned_away,
        "phrases": sum(seat.phrases_answered for seat in group.seats.values()),
        "pings": len(record.pings),
        "found duels finished": finished[FOUND],
        "guests' duels finished": finished[INVITED],
        "public duels at daily pace finished": finished[DUEL],
    }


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
