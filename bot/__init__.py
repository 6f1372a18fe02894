"""The front ends and the command line.

Modules here import each other relatively, because `seabattle_discord` loads them under its own
name.
"""

from pkgutil import extend_path

import seabattle  # noqa: F401 - it keeps this package's released import paths working too

# A host's own `bot` folder, if it has no `__init__.py`, would otherwise be hidden by this one.
__path__ = list(dict.fromkeys([*extend_path([], __name__), *__path__]))
