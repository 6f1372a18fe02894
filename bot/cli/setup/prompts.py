"""How setup prints its text."""

import shutil
import textwrap

import click

_WIDEST = 100


def heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def say(text: str, colour: str | None = None, indent: str = "") -> None:
    """Print text, wrapped between words so that a link stays whole."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) - 1
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    click.secho("\n".join(map(wrapper.fill, text.split("\n"))), fg=colour)


def complain(problem: object) -> None:
    click.secho(str(problem), fg="red")
