"""Nemesis: Expert, with a memory of where one member hid their ships before.

It keeps several *explanations* of how the member hides. Those in `biases.py` say that they
favour parts of the board, and those in `copies.py` that they reuse earlier fleets. `memory.py`
weighs each explanation by how well it predicted their past fleets. `shots.py` weighs them again
by this game's answers, and `review/lessons.py` sums them up for the member.
"""

from seabattle.ai.nemesis.memory import MOST_FLEETS, Memory, remember

__all__ = ["MOST_FLEETS", "Memory", "remember"]
