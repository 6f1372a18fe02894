"""The scheduler and its jobs: all that happens because time has passed, for any front end."""
