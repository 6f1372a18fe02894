"""Turning handlers into slash commands, so that each goes through the dispatcher."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from enum import StrEnum
from functools import partial, wraps
from operator import attrgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from .dispatcher import Dispatcher, Handler
from .request import Request

E = TypeVar("E", bound=StrEnum)
Interaction = discord.Interaction[Any]
Someone = discord.Member | discord.User
Command = app_commands.Command[Any, ..., None]
Choice = app_commands.Choice[str]

MAX_CHOICES = 25
DISPATCHERS: WeakValueDictionary[int, Dispatcher] = WeakValueDictionary()
"""Each client's dispatcher. The client may be someone else's bot, so nothing is stored on it.

The key is the client's `id()`: a client that holds its dispatcher could otherwise never be freed.
"""


def command(name: str, description: str) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a slash command of a handler, which takes a `Request` and then the command's options."""

    def make(handler: Callable[..., Awaitable[None]]) -> Command:
        @wraps(handler)  # discord.py reads the options from the handler's signature.
        async def callback(interaction: Interaction, /, **options: Any) -> None:
            assert interaction.command is not None
            await dispatcher_of(interaction).serve(
                interaction,
                f"/{interaction.command.qualified_name}",
                lambda request: handler(request, **options),
            )

        return app_commands.Command(
            name=name, description=description, callback=callback, extras={"handler": handler}
        )

    return make


def handler_of(command: Command, **options: object) -> Handler:
    """A handler that runs a command with these options, so that a button can do the same."""
    return partial(command.extras["handler"], **options)


def suggesting(
    suggester: Callable[[Request, str], Awaitable[list[Choice]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice]]]:
    """Make an autocomplete callback from a function of the request and the text so far."""

    async def callback(interaction: Interaction, text: str) -> list[Choice]:
        found = await dispatcher_of(interaction).suggest(
            interaction, lambda request: suggester(request, text)
        )
        return found[:MAX_CHOICES]

    return callback


def dispatcher_of(interaction: Interaction) -> Dispatcher:
    return DISPATCHERS[id(interaction.client)]


class LabelledChoice(app_commands.Choice[str]):
    """A choice shown as its short value in English, and as its label in other languages."""

    def __init__(self, value: str, label: Callable[[], str]) -> None:
        super().__init__(name=value, value=value)
        self.label = label


def choices_of(kind: Iterable[E], label: Callable[[E], str] = attrgetter("label")) -> list[Choice]:
    return [LabelledChoice(one.value, partial(label, one)) for one in kind]


def choices(values: Iterable[str]) -> list[Choice]:
    return [Choice(name=value, value=value) for value in values]
