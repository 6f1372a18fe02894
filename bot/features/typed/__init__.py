"""Commands that act on the member's current game, and asking which game when in doubt."""
