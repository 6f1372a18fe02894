"""The kinds of game. Ask a match's mode what to do, and never which mode it is."""

from seabattle.modes.arena import ArenaDuel
from seabattle.modes.computer import Computer
from seabattle.modes.daily import Daily
from seabattle.modes.duel import Duel
from seabattle.modes.hunt import Hiding, HuntAttempt
from seabattle.modes.mode import GameMode
from seabattle.modes.pass_and_play import PassAndPlay
from seabattle.modes.raid import RaidWave
from seabattle.modes.tournament import TournamentDuel

__all__ = ["MODES", "GameMode", "find_mode"]

MODES: dict[str, GameMode] = {
    mode.name: mode
    for mode in (
        Computer(),
        Duel(),
        TournamentDuel(),
        ArenaDuel(),
        RaidWave(),
        PassAndPlay(),
        Daily(),
        HuntAttempt(),
        Hiding(),
    )
}

_DAMAGED = GameMode()


def find_mode(name: str) -> GameMode:
    """The mode with this name. An unknown name, from a damaged row, gets one that allows nothing.

    Such a game blocks none of its player's other games.
    """
    return MODES.get(name, _DAMAGED)
