"""Placing a fleet."""
