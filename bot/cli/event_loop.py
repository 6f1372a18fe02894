"""The event loop that the bot and the other commands run on."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run_to_end(work: Coroutine[Any, Any, T]) -> T:
    """On uvloop, which takes about 6% off a shot's CPU. There is none for Windows."""
    if sys.platform == "win32":
        # The PostgreSQL driver cannot use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(work)
    import uvloop

    return uvloop.run(work)
