"""The core of Sea Battle: rules, opponents, sessions and storage."""

from seabattle.compat import keep_released_names

keep_released_names()
