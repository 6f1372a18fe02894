"""An import hook that serves the old names in `tables`. Each is imported when it is first used."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from seabattle.compat.tables import MEMBERS, MOVED, RENAMED

_AFFECTED = {*MOVED, *RENAMED, *(path.partition(":")[0] for path in MEMBERS)}


_PROJECT = Path(__file__).resolve().parents[2]


def is_ours(name: str, locations: Iterable[str | None]) -> bool:
    """Whether a module is this project's, and not a program's own `bot` or `renderers`."""
    package = _PROJECT / name.partition(".")[0]
    return any(one and Path(one).resolve().is_relative_to(package) for one in locations)


class ReleasedNames(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _AFFECTED:
            return None
        spec = PathFinder.find_spec(name, path)
        if not is_ours(name, [spec.origin] if spec else path or ()):
            return None
        spec = spec or ModuleSpec(name, None)
        spec.loader = _AddingReleasedNames(spec.loader)
        return spec


class _AddingReleasedNames(Loader):
    """Loads a module as usual, or leaves an empty one if its file has gone, then adds the names."""

    def __init__(self, usual: Loader | None) -> None:
        self._usual = usual

    def exec_module(self, module: ModuleType) -> None:
        if self._usual and module.__spec__:
            # Tracebacks and `importlib.resources` ask the loader for files.
            module.__loader__ = module.__spec__.loader = self._usual
            self._usual.exec_module(module)
        add_released_names(module)


def add_released_names(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_released_name, module)
    for path, adder in MEMBERS.items():
        owner, _, class_name = path.partition(":")
        if owner == module.__name__:
            resolve_name(adder)(getattr(module, class_name))


def _released_name(module: ModuleType, name: str) -> Any:
    """Look up an old name. This is the module's `__getattr__`, called for names that it lacks."""
    renamed = RENAMED.get(module.__name__, {})
    if name in renamed:
        return resolve_name(renamed[name])
    homes = map(import_module, MOVED.get(module.__name__, ()))
    if name == "__all__":  # For `import *`.
        names = {*renamed, *vars(module), *(one for home in homes for one in vars(home))}
        return [one for one in names if not one.startswith("_")]
    for home in () if name.startswith("_") else homes:
        if name in vars(home):
            return getattr(home, name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
