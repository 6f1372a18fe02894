"""The ways in: `/seabattle play`, and the welcome that a new server gets."""
