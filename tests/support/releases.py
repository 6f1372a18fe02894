"""This release's version, and the stored format that each version writes."""

import tomllib
from pathlib import Path

_PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
VERSION = _PROJECT["project"]["version"]

FORMATS = {"1.0.0": "0002", "1.1.0": "0003", "1.2.0": "0004"}
"""Add a line for each release, and never change one. Format 0001 was also released as 1.0.0."""
