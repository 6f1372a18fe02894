"""Quicker imports and memory. pytest loads this before its plugins and any `conftest.py`."""

import gc
import os
import sys

import pytest

# Dozens of processes import the whole project in one run. Without bytecode, each compiles it.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.disable()

_HUGE_PAGES = {
    "PYTHONMALLOC": "malloc",  # Python's own allocator never asks for them.
    "GLIBC_TUNABLES": f"glibc.malloc.hugetlb=1:glibc.malloc.top_pad={64 << 20}",
}
if "PYTEST_XDIST_WORKER" in os.environ:  # The programs that a worker starts get the usual memory.
    for name in _HUGE_PAGES:
        os.environ.pop(name, None)


def pytest_xdist_setupnodes():
    """Start the workers with their objects in huge pages, which saves about 7% of their time."""
    if sys.platform == "linux":
        os.environ.update(_HUGE_PAGES)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop():
    """As the bot does once it has started. Collecting garbage is otherwise a tenth of the run."""
    gc.freeze()
    gc.set_threshold(5_000, 50, 10)  # Young objects are quickest to check while still in cache.
    gc.enable()
