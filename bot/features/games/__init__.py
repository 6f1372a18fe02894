"""A member's list of games."""
