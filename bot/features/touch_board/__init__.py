"""The way from Discord to the touch board, and signing out of it."""
