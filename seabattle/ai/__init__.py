"""The computer's levels, the chance of a ship on each square, and the review of a game.

Everything here works from a chart's rules and shots, and never looks at the fleet that is
being hunted.
"""

from seabattle.ai.counting import chances
from seabattle.ai.levels import choose_salvo, choose_shot
from seabattle.ai.nemesis import Memory, remember
from seabattle.ai.review import Review, review_shots
from seabattle.ai.salvos import best_salvo
from seabattle.ai.scoring import ShotReview

__all__ = [
    "Memory",
    "Review",
    "ShotReview",
    "best_salvo",
    "chances",
    "choose_salvo",
    "choose_shot",
    "remember",
    "review_shots",
]
