"""The daily: one fleet a day for everyone, with its scores, streaks, seasons, post and archive."""

DAILY = "daily"
"""The stored name of its mode, and of its post."""
ARCHIVE = "archive"
"""The stored name of the mode in which a past daily is played."""
