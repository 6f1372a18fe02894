"""The bot on a simulated Discord: `simulation` runs it, and `server` shows it in a browser."""
