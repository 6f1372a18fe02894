"""Discord and the command line."""
