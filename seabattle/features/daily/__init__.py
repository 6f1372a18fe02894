"""The daily: one fleet a day for everyone, with its scores, streaks, seasons and post."""

DAILY = "daily"
"""The stored name of its mode, and of its post."""
