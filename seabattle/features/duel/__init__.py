"""Duels between two members: challenges, rematches and ratings."""

DUEL = "duel"
"""The stored name of its mode."""
