"""The `seabattle` command. Each subcommand imports only what it needs, when it runs."""

import click

from .database import backup, move_to_postgres, restore
from .doctor import doctor
from .serve import demo, run, start
from .setup import setup
from .simulate import simulate


@click.group(
    commands=[setup, run, demo, start, doctor, backup, restore, move_to_postgres, simulate]
)
@click.version_option(package_name="seabattle-discord")
def main() -> None:
    """Sea Battle for Discord. Settings come from the environment, or .env in this folder."""
