"""The admins' commands: server settings, checks, stuck games, striking scores and exports."""
