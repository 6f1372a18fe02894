"""Two people taking turns on one device."""

PASS_AND_PLAY = "pass-and-play"
"""The stored name of its mode."""
