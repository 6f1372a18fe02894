"""Quicker imports. pytest loads this before its plugins and any `conftest.py`."""

import gc
import os
import sys

import pytest

# Dozens of processes import the whole project in one run. Without bytecode, each compiles it.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.disable()


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop():
    """As the bot does once it has started. Collecting garbage is otherwise a tenth of the run."""
    gc.freeze()
    gc.set_threshold(5_000, 50, 1_000)  # Young objects are quickest to check while still in cache.
    gc.enable()
