"""The tuned garbage collector, in a process of its own."""

import subprocess
import sys

from bot.runtime.garbage import MOST_GROWTH

PROGRAM = """
import gc, sys
from collections import deque
from bot.runtime.garbage import tune_collector

def add_cycles(count):
    for _ in range(count):
        kept.append(cycle := [])
        cycle.append(cycle)
    return sys.getallocatedblocks()

tune_collector()
kept = deque(maxlen=100_000)
add_cycles(100_000)
gc.collect()
before, full = sys.getallocatedblocks(), gc.get_stats()[2]["collections"]
for _ in range(40):
    batch = [[] for _ in range(40_000)]
    del batch
print(gc.get_stats()[2]["collections"] - full)
print(max(add_cycles(10_000) for _ in range(100)) / before)
"""


def test_a_full_collection_waits_for_growth_and_then_bounds_it():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    needless_collections, growth = printed.split()
    assert int(needless_collections) == 0
    assert float(growth) < MOST_GROWTH + 0.5
