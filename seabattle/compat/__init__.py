"""Keeps released import paths and names working after the code behind them has moved.

`tables` says where each went. Nothing else in the project may use them.
"""

import sys

from seabattle.compat.finder import ReleasedNames, add_released_names, is_ours
from seabattle.compat.tables import MOVED


def keep_released_names() -> None:
    sys.meta_path.insert(0, ReleasedNames())
    # `renderers` may be what is importing this package, in which case it has missed the hook.
    for name in MOVED.keys() & sys.modules.keys():
        if is_ours(name, [vars(sys.modules[name]).get("__file__")]):
            add_released_names(sys.modules[name])
