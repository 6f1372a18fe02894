"""A member's profile card, and their medals."""
