"""Arenas: quick duels for points, one after another, until time is up."""

ARENA = "arena"
"""The stored name of its kind of event, of its post, and of its games' mode."""
