"""Raids: a whole channel against the computer, wave after wave, with no sign-up."""

RAID = "raid"
"""The stored name of its kind of event, of its post, and of its games' mode."""
