"""The checks of `seabattle doctor`. `checks.examine` runs them all."""
