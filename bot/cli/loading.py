"""Loading the settings for a command."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from bot.runtime.settings import Settings


def settings_with_warnings() -> "Settings":
    from bot.runtime.ignored_settings import ignored_settings
    from bot.runtime.settings import load_settings

    settings = load_settings()
    for warning in ignored_settings(settings):
        click.echo(f"Warning: {warning}", err=True)
    return settings
