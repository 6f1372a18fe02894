"""Where a member starts: `/seabattle play`, and the help."""
