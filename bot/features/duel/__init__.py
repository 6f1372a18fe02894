"""Challenges, duels and rematches."""
