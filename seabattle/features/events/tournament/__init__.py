"""Knockout tournaments."""

TOURNAMENT = "tournament"
"""The stored name of its kind of event, of its post, and of its games' mode."""
