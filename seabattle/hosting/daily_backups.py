"""The backup that a running bot makes of itself each day."""

import logging
from pathlib import Path

from seabattle.hosting import backups
from seabattle.model import StorageProblem
from seabattle.runtime.context import Context

log = logging.getLogger(__name__)

FOLDER_NAME = "daily-backups"


async def keep_up(context: Context, data_dir: Path, days: int) -> None:
    """Make today's backup if there is none yet, and then delete all but the newest `days`."""
    # Of several processes on one database, only the one with the first shard does it.
    if not days or 0 not in context.uptime.serving.ids:
        return
    folder = data_dir / FOLDER_NAME
    todays = folder / f"{context.now():%Y-%m-%d}.sqlite3"
    try:
        if not todays.exists():
            await _make(context, todays)
        for old in _newest_first(folder, todays)[days:]:
            old.unlink()
    except (StorageProblem, OSError) as problem:
        log.error("The daily backup failed, and will be tried again in an hour: %s", problem)


async def _make(context: Context, path: Path) -> None:
    backups.make_folder(path.parent)
    backups.remove_drafts(path.parent)
    await backups.back_up(context.database.url, path)
    try:
        await backups.check_file(path)
    except BaseException:
        path.unlink()  # A copy that is not known to be sound must not push out one that is.
        raise
    log.info("Backed up to %s", path)


def _newest_first(folder: Path, todays: Path) -> list[Path]:
    """The daily backups, newest first. Any dated after today come last, or they would never go."""
    found = folder.glob("????-??-??.sqlite3")
    return sorted(found, key=lambda path: (path <= todays, path), reverse=True)
