"""Helping a member improve: hints, reviews, accuracy over time, and training."""
