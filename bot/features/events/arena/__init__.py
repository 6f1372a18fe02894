"""Arenas: quick duels for points."""
