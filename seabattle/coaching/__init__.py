"""Helping a member improve: reviews of finished games, accuracy over time, and training."""
