"""Noticing that the Docker image would keep its games on a disk that goes with the container."""

import sys
from pathlib import Path

from .settings import BadSetting, Settings

IMAGE_MARK = Path(sys.prefix, "in-image")
"""A file that the Dockerfile makes."""
MOUNTS = Path("/proc/self/mounts")


def missing_volume(settings: Settings) -> str | None:
    """Return what to tell the host if the image's SQLite file is on no volume."""
    file = settings.installation().file
    if file is None or not IMAGE_MARK.exists() or not MOUNTS.exists():
        return None
    rows = MOUNTS.read_text(errors="replace").splitlines()
    mounted = {Path(row.split()[1].replace(r"\040", " ")) for row in rows}
    if mounted.intersection(file.resolve().parents[:-1]):
        return None
    return (
        f"{file.parent} is not on a volume, so all games would be lost with this container. "
        f"Mount one there, as with `docker run -v seabattle:{file.parent}`, "
        "or set SEABATTLE_DATABASE_URL."
    )


def check_volume(settings: Settings) -> str | None:
    """Refuse to create a database on no volume. For one that is there already, return a warning."""
    problem, file = missing_volume(settings), settings.installation().file
    if problem and file and not file.exists():
        raise BadSetting(problem)
    return problem
