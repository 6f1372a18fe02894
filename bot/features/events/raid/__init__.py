"""Raids: a whole channel against the computer."""
