"""Tuning the garbage collector, so that it seldom stops the bot for long.

With thousands of pages open, a full collection takes most of a second. Python would run one every
few minutes whether or not there is anything to find. Here it waits until memory has grown.
"""

import gc
import sys

MOST_GROWTH = 2.5
"""A full collection runs once the heap is this many times what the last one left."""
_YOUNG = 5_000, 2
"""The thresholds of the younger generations. A tap makes thousands of short-lived objects."""
_NEVER = 2**30


def tune_collector() -> None:
    """Have full collections run only after memory has grown.

    Call it once everything is imported, since what exists now is never looked at again.
    """
    left = sys.getallocatedblocks()

    def plan_next(phase: str, info: dict[str, int]) -> None:
        nonlocal left
        if phase == "stop" and info["generation"]:
            blocks = sys.getallocatedblocks()
            left = blocks if info["generation"] == 2 else min(left, blocks)
            gc.set_threshold(*_YOUNG, 0 if blocks > MOST_GROWTH * left else _NEVER)

    gc.freeze()
    gc.set_threshold(*_YOUNG, _NEVER)
    gc.callbacks.append(plan_next)
