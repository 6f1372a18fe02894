"""Knockout tournaments: signing up for one, and running it."""
