"""Raids, arenas and the weekly night."""
