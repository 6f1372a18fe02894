"""What is known of each server: its settings, its channels, and whether the bot is in it."""
