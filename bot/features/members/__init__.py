"""A member's settings and data."""
