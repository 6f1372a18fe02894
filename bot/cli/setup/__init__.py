"""`seabattle setup`: asking a new host for what the bot needs, and writing `.env`."""

import sys

import click

from ..running import one_line_errors


@click.command()
@click.pass_context
@one_line_errors()
def setup(context: click.Context) -> None:
    """Put the bot on your Discord server, step by step. It can be run again."""
    from .steps import WITHOUT_A_TERMINAL, ask_and_save, check_and_start

    if not (sys.stdin and sys.stdin.isatty()):
        raise click.ClickException(WITHOUT_A_TERMINAL)
    try:
        ask_and_save()
    except (click.Abort, KeyboardInterrupt):
        raise SystemExit("\nStopped. Nothing was changed.") from None
    check_and_start(context)
