"""Hints, reviews and training."""
