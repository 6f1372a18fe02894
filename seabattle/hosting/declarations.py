"""Finding everything that the core declares: its tables, modes, kinds of event, jobs and hooks."""

from importlib import import_module
from pkgutil import walk_packages

_DECLARING = ("runtime", "posts", "servers", "members", "play", "privacy", "features")


def load_declarations() -> None:
    """Import every module that may declare something, so that no list of features is kept."""
    for name in _DECLARING:
        package = import_module(f"seabattle.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
