"""Nemesis: Expert, with a memory of where one member hid their ships before.

It keeps several explanations of how they hide: `leanings` towards parts of the board, and
`copies` of earlier fleets. Their `memory` weighs each by how well it foretold those fleets,
and while `hunting`, each answer weighs them again.
"""

from seabattle.ai.nemesis.memory import MOST_FLEETS, Memory, remember

__all__ = ["MOST_FLEETS", "Memory", "remember"]
