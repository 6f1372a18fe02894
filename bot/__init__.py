"""Discord and the command line."""

import seabattle  # noqa: F401 - it keeps this package's released import paths working too
