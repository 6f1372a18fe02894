"""Public messages that are sent exactly once, and then kept up to date."""
