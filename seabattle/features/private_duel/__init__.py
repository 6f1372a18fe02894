"""Duels that nobody has to be online for: with whoever has left a fleet, or with a guest.

Each player has a private panel or page, and is pinged where they asked for the game.
"""

FOUND, INVITED = "found", "invited"
"""The stored names of its two modes."""
