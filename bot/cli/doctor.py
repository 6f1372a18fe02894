"""`seabattle doctor`: print the result of each check."""

from typing import TYPE_CHECKING

import click

from .running import one_line_errors, run_async

if TYPE_CHECKING:
    from ..runtime.doctor.findings import Finding


@click.command()
@click.option(
    "--channel",
    metavar="ID",
    type=click.IntRange(1, 2**63 - 1),
    help="Also post a board in this channel, edit it, check it and delete it.",
)
@one_line_errors()
def doctor(channel: int | None) -> None:
    """Check the settings, database, token, portal and commands, and print the invite link."""
    from ..runtime.doctor.checks import examine
    from ..runtime.settings import load_settings

    findings = run_async(examine(load_settings(), channel))
    for finding in findings:
        show(finding)
    if not all(finding.is_ok for finding in findings):
        raise SystemExit(1)


def show(finding: "Finding") -> None:
    if not finding.is_ok:
        mark = click.style("FAIL", fg="red")
    elif finding.is_warning:
        mark = click.style("warn", fg="yellow")
    else:
        mark = click.style("ok  ", fg="green")
    click.echo(f"{mark} {finding.subject}: {finding.text}")
