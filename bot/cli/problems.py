"""A problem that the host can put right ends a command with one line and exit status 1."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def one_line_problems() -> Iterator[None]:
    from bot.runtime.settings import BadSetting
    from seabattle.model import StorageProblem

    try:
        yield
    except (BadSetting, StorageProblem) as problem:
        raise click.ClickException(str(problem)) from None
