"""The commands that copy the database: `backup`, `restore` and `move-to-postgres`."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .running import one_line_errors, run_async, settings_with_warnings

if TYPE_CHECKING:
    from seabattle.hosting.installation import Installation

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("to", metavar="FILE|FOLDER", type=click.Path())
@one_line_errors()
def backup(to: str) -> None:
    """Copy the database to a new FILE, or into FOLDER under a dated name.

    Games can carry on meanwhile. A folder that does not exist yet needs a / after its name.
    """
    from seabattle.hosting.backups import dated_file

    installation, file = _installation(), Path(to)
    if file.is_dir() or to.endswith(("/", os.sep)):
        file = dated_file(file, datetime.now(UTC))
    run_async(installation.back_up(file))
    click.echo(f"Backed up {installation} to {file}.")


@click.command()
@click.argument("file", type=_FILE)
@click.option("--replace", is_flag=True, help="Take the place of an existing SQLite database.")
@one_line_errors()
def restore(file: Path, replace: bool) -> None:
    """Bring back a backup from FILE. Stop the bot first."""
    installation = _installation()
    kept = run_async(installation.restore(file, datetime.now(UTC), replace=replace))
    click.echo(f"Restored {file} to {installation}.")
    if kept:
        click.echo(f"The database that it replaced is now {kept}.")


@click.command()
@click.argument("url", required=False)
@one_line_errors()
def move_to_postgres(url: str | None) -> None:
    """Copy the SQLite database to an empty PostgreSQL one, and check the copy.

    URL defaults to SEABATTLE_DATABASE_URL. Stop the bot first.
    """
    from rich.console import Console
    from rich.progress import Progress

    from seabattle.hosting.installation import Installation

    configured = _installation()
    source = configured if configured.file else Installation(configured.data_dir)
    target = Installation(configured.data_dir, url) if url else configured
    with Progress(console=Console(stderr=True)) as bars:
        tasks = {}

        def show(table: str, done: int, total: int) -> None:
            if table not in tasks:
                tasks[table] = bars.add_task(table, total=total)
            bars.update(tasks[table], completed=done)

        counts = run_async(source.move_to(target, show))
    click.echo(
        f"Copied and checked {sum(counts.values()):,} rows, {counts['games']:,} of them games, "
        f"into {target}.\nStart the bot with SEABATTLE_DATABASE_URL set to it. "
        f"{source} is unchanged."
    )


def _installation() -> "Installation":
    return settings_with_warnings().installation()
