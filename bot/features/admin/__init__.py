"""Checking the bot, and ending stuck games."""
