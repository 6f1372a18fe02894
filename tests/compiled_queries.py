"""One cache of compiled SQL for every engine, since each test makes new engines."""

from sqlalchemy import Engine, event


class _SharedCache:
    """SQLAlchemy begins each key with the engine's own dialect, which is swapped for its name."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        self._compiled[key[0].name, *key[1:]] = compiled


def share_compiled_queries():
    cache = _SharedCache()

    @event.listens_for(Engine, "engine_connect")
    def use_it(connection):
        connection.execution_options(compiled_cache=cache)
