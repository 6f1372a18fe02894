"""One cache of compiled SQL for every engine, since each test makes new engines."""

from sqlalchemy import Engine


class _SharedCache:
    """SQLAlchemy begins each key with the engine's own dialect, which is swapped for its name."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        self._compiled[key[0].name, *key[1:]] = compiled


def share_compiled_queries():
    """As a default for the class, since an engine that has any listener runs every query slower."""
    Engine._execution_options = Engine._execution_options.union({"compiled_cache": _SharedCache()})
