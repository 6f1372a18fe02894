"""A view in, a picture or words out. The same view always gives the same bytes."""

from renderers.battle import battle_picture
from renderers.daily import daily_card
from renderers.duel import duel_picture
from renderers.graphs import rating_picture, review_picture, spread_picture
from renderers.habits import habits_picture
from renderers.heat import heat_picture
from renderers.pictures import Picture, Side
from renderers.replay import replay_picture
from renderers.result import result_picture
from renderers.setup import setup_picture
from renderers.warming import warm_up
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
