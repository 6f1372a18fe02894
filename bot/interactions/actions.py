"""Declaring the handler of a button, menu or form, and routing each interaction to it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ..screens.controls import Control, UnknownControl
from .commands import Interaction
from .dispatcher import DEFER_AFTER, DEFER_FORM_AFTER, Dispatcher
from .request import Request, custom_id_of

ActionHandler = Callable[[Request, Control], Awaitable[None]]


class Route(NamedTuple):
    handler: ActionHandler
    defer_after: float


ACTIONS: dict[str, Route] = {}
"""Every declared action, by the name that component ids hold."""


def action(*names: str, can_defer: bool = True) -> Callable[[ActionHandler], ActionHandler]:
    """Declare the handler of every component whose `Control` has one of these action names.

    Posted buttons hold the names, so never rename or remove one. Pass `can_defer=False` if the
    handler opens a form or an Activity, which only an interaction's first response can do.
    """

    def declare(handler: ActionHandler) -> ActionHandler:
        for name in names:
            if name in ACTIONS:
                raise ValueError(f"The action {name!r} has a handler already.")
            ACTIONS[name] = Route(handler, DEFER_AFTER if can_defer else DEFER_FORM_AFTER)
        return handler

    return declare


async def route(dispatcher: Dispatcher, interaction: Interaction) -> None:
    """Answer a component or form with its action's handler, or refuse an id that has none."""
    try:
        control = Control.parse(custom_id_of(interaction))
        handler, defer_after = ACTIONS[control.action]
    except (UnknownControl, KeyError):
        await dispatcher.serve(interaction, "unknown", _refuse)
        return
    await dispatcher.serve(
        interaction, control.action, lambda request: handler(request, control), defer_after
    )


async def _refuse(request: Request) -> None:
    raise UnknownControl
