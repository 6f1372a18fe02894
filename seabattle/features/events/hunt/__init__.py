"""Open hunts: one fleet, which anyone in a channel may hunt once before it closes."""

HUNT = "hunt"
"""The stored name of its kind of event, of its post, and of its games' mode."""
HIDING = "hiding"
"""The mode of a game in which a member places a hunt's fleet."""
