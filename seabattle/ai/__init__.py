"""The computer's levels, the chance of a ship on each square, and the review of a game.

Everything here works from a chart's rules and shots, and never looks at the fleet that is
being hunted. The levels are in this folder, starting from `levels`. `probability` works out where
ships may be, `review` judges a player's shots, `nemesis` is the level that learns, and `sonar`
reasons from the counts of rows and columns.
"""

from seabattle.ai.levels import choose_salvo, choose_shot
from seabattle.ai.nemesis import Memory, remember
from seabattle.ai.probability.counting import chances
from seabattle.ai.review import Review, review_shots
from seabattle.ai.review.scoring import ShotReview
from seabattle.ai.salvos import best_salvo
from seabattle.ai.sonar.dealing import fair_fleet

__all__ = [
    "Memory",
    "Review",
    "ShotReview",
    "best_salvo",
    "chances",
    "choose_salvo",
    "choose_shot",
    "fair_fleet",
    "remember",
    "review_shots",
]
