"""`doctor`."""

import click

from bot.cli.event_loop import run_to_end
from bot.cli.problems import one_line_problems


@click.command()
@one_line_problems()
def doctor() -> None:
    """Check the settings, database, token and commands, and print the invite link."""
    from bot.runtime.checkup import examine
    from bot.runtime.settings import load_settings

    findings = run_to_end(examine(load_settings()))
    for finding in findings:
        mark = (
            click.style("ok  ", fg="green") if finding.is_sound else click.style("FAIL", fg="red")
        )
        click.echo(f"{mark} {finding.subject}: {finding.text}")
    if not all(finding.is_sound for finding in findings):
        raise SystemExit(1)
