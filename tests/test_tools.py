"""The benchmarks and scripts, which no other test runs and mypy does not read."""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1]


def test_every_benchmark_and_script_imports():
    """In a process of its own, so that nothing that they set up reaches other tests."""
    files = [path for name in ("benchmarks", "scripts") for path in (PROJECT / name).rglob("*.py")]
    modules = [".".join(path.relative_to(PROJECT).with_suffix("").parts) for path in files]
    assert {"benchmarks.rig", "scripts.screenshots"} <= set(modules)
    modules.remove("benchmarks.browsers")  # It alone needs Selenium.
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=PROJECT, check=True)
