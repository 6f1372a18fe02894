"""What every command needs to run: its settings, an event loop, and one-line errors."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click


@contextmanager
def one_line_errors() -> Iterator[None]:
    """End the command with one line and status 1 on a problem that the host can put right."""
    from seabattle.model import StorageProblem

    from ..runtime.settings import BadSetting

    try:
        yield
    except (BadSetting, StorageProblem) as problem:
        raise click.ClickException(str(problem)) from None


if TYPE_CHECKING:
    from ..runtime.settings import Settings


def settings_with_warnings() -> "Settings":
    from ..runtime.ignored_settings import ignored_settings
    from ..runtime.settings import load_settings

    settings = load_settings()
    for warning in ignored_settings():
        click.echo(f"Warning: {warning}", err=True)
    return settings


T = TypeVar("T")


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine on uvloop, which takes about 6% off a shot's CPU. Windows has no uvloop."""
    if sys.platform == "win32":
        # The PostgreSQL driver cannot use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(work)
    import uvloop

    return uvloop.run(work)
