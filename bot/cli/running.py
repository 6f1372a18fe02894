"""What every command needs to run: its settings, an event loop, and one-line errors."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ..runtime.settings import Settings

T = TypeVar("T")
_OPEN_FILES = 10_240


@contextmanager
def one_line_errors() -> Iterator[None]:
    """End the command with one line and status 1 on a problem that the host can put right."""
    from seabattle.model import StorageProblem

    from ..runtime.settings import BadSetting

    try:
        yield
    except (BadSetting, StorageProblem) as problem:
        raise click.ClickException(str(problem)) from None


def settings_with_warnings() -> "Settings":
    from ..runtime.ignored_settings import ignored_settings
    from ..runtime.settings import load_settings

    settings = load_settings()
    for warning in ignored_settings():
        click.echo(f"Warning: {warning}", err=True)
    return settings


def run_async(work: Coroutine[Any, Any, T], *, may_use_postgres: bool = True) -> T:
    """Run a coroutine on uvloop, which takes about 6% off a shot's CPU. Windows has no uvloop."""
    if sys.platform == "win32":
        # The PostgreSQL driver needs the selector loop, which holds only 512 sockets.
        loop = asyncio.SelectorEventLoop if may_use_postgres else None
        with asyncio.Runner(loop_factory=loop) as runner:
            return runner.run(work)
    import resource

    import uvloop

    # Each socket is an open file, and the usual limit of 1,024 can be raised without privileges.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return uvloop.run(work)
