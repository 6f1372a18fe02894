"""The commands that run the bot: `run`, `demo` and `start`."""

import asyncio
import os
import sys
from contextlib import suppress

import click

from .running import one_line_errors, run_async, settings_with_warnings


@click.command()
@one_line_errors()
def run() -> None:
    """Run the bot on Discord."""
    settings = settings_with_warnings()
    settings.require_token()

    from ..runtime import process

    process.start_logging(settings.log_level)
    with suppress(KeyboardInterrupt):
        run_async(process.run(settings), may_use_postgres=settings.database_url is not None)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
@click.option("--still", is_flag=True, help="Keep the other members from playing by themselves.")
@one_line_errors()
def demo(port: int | None, browser: bool, still: bool) -> None:
    """Play in a browser, on a simulated Discord. Needs no token and keeps nothing."""
    try:
        from ..runtime.demo.server import serve
    except ModuleNotFoundError as missing:
        raise click.ClickException(
            f'The demo needs {missing.name}: run pip install ".[demo]" in the project folder.'
        ) from None

    from ..runtime.settings import command_line

    def announce(url: str) -> None:
        click.echo(f"The demo is at {url}")
        click.echo('Type /seabattle play there. "Viewing as" switches members. Ctrl+C stops it.')
        if browser:
            open_in_browser(url)

    def announce_game(url: str) -> None:
        click.echo(f"Or go straight to a game on the touch board: {url}")
        click.echo(f"To put the bot on your own Discord server, run {command_line('setup')}.")

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(port, announce, announce_game, is_still=still))


@click.command()
@click.pass_context
@one_line_errors()
def start(context: click.Context) -> None:
    """Run on Discord if DISCORD_TOKEN is set, and otherwise run the demo."""
    from ..runtime.settings import load_settings, why_no_token

    if load_settings().token:
        click.echo("DISCORD_TOKEN is set, so running on Discord.")
        context.invoke(run)
    else:
        settings_with_warnings()  # One of them may say why there is no token.
        click.echo(f"DISCORD_TOKEN is not set, so running the demo. {why_no_token()}")
        context.invoke(demo)


def open_in_browser(url: str) -> None:
    """Open a page, but only at a desktop: a text browser would take over the terminal."""
    has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_desktop and sys.stdout.isatty():
        click.launch(url)
