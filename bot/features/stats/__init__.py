"""A member's stats."""
