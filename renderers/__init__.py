"""Turns a view of a game into a picture or words. The same view always gives the same bytes.

`boards` has the pictures of a game's grids, `cards` the other pictures, and `drawing` what both are
drawn with. `words` and `bracket_words` say the same things in text.
"""

from renderers.boards.battle import battle_picture
from renderers.boards.duel import duel_picture
from renderers.boards.heat import habits_picture, heat_picture
from renderers.boards.replay import replay_picture
from renderers.boards.result import result_picture
from renderers.boards.setup import setup_picture
from renderers.boards.warmup import warm_up
from renderers.cards.daily import daily_card
from renderers.cards.graphs import rating_picture, review_picture, spread_picture
from renderers.pictures import Picture, Side
from renderers.words import describe_chart, describe_fleet, describe_shot, shots_as_emoji

__all__ = [
    "Picture",
    "Side",
    "battle_picture",
    "daily_card",
    "describe_chart",
    "describe_fleet",
    "describe_shot",
    "duel_picture",
    "habits_picture",
    "heat_picture",
    "rating_picture",
    "replay_picture",
    "result_picture",
    "review_picture",
    "setup_picture",
    "shots_as_emoji",
    "spread_picture",
    "warm_up",
]
