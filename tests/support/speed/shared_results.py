"""Slow, pure functions' results, worked out once in a run and shared by all its workers."""

import os
import pickle
from hashlib import sha256
from uuid import uuid4


class SharedResults:
    def __init__(self, tmp_path_factory):
        own = tmp_path_factory.getbasetemp()
        self._folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "results"
        self._folder.mkdir(exist_ok=True)

    def share(self, function, key=lambda *arguments: arguments):
        """Like `cache`, for a function whose arguments, or their `key`, differ in their `repr`."""

        def call(*arguments):
            asked = repr((function.__module__, function.__qualname__, key(*arguments)))
            if not (file := self._folder / sha256(asked.encode()).hexdigest()).exists():
                draft = self._folder / uuid4().hex  # So that no other worker reads half a file.
                draft.write_bytes(pickle.dumps(function(*arguments)))
                draft.replace(file)
            return pickle.loads(file.read_bytes())

        return call
