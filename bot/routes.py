"""Which handler answers which component or form."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.controls import Action, Control, UnknownControl
from bot.desk import DEFER_AFTER, DEFER_FORM_AFTER, Desk
from bot.handlers import (
    account,
    analysis,
    daily,
    duels,
    firing,
    looking,
    placing,
    resigning,
    standing,
    starting,
)
from bot.handlers.call import Call

ROUTES: dict[Action, Callable[[Call, Control], Awaitable[None]]] = {
    Action.COLUMN: firing.column,
    Action.BACK: firing.back,
    Action.FIRE: firing.square,
    Action.TYPE: firing.open_form,
    Action.TYPED: firing.typed,
    Action.STATUS: looking.status,
    Action.FLEET: looking.fleet,
    Action.REFRESH: looking.fleet,
    Action.UNCOVER: looking.uncover,
    Action.RESIGN: resigning.ask_to_resign,
    Action.RESIGN_YES: resigning.resign,
    Action.RESIGN_NO: resigning.keep_playing,
    Action.RESTART: resigning.restart,
    Action.REMATCH: starting.rematch,
    Action.HINT: analysis.hint,
    Action.HINT_FIRE: analysis.fire_at_hint,
    Action.REVIEW: analysis.review,
    Action.START: placing.start,
    Action.SHUFFLE: placing.shuffle,
    Action.PICK: placing.pick,
    Action.MOVE: placing.move,
    Action.TYPE_FLEET: placing.open_form,
    Action.TYPED_FLEET: placing.typed,
    Action.ACCEPT: duels.answer,
    Action.DECLINE: duels.answer,
    Action.WITHDRAW: duels.answer,
    Action.TODAY: daily.play_today,
    Action.SHARE: daily.share,
    Action.LEADERBOARD: standing.browse,
    Action.PAGE: standing.browse,
    Action.SETTING: account.change_setting,
    Action.ERASE: account.ask_to_erase,
    Action.ERASE_YES: account.erase,
    Action.ERASE_NO: account.keep,
}
_OPENS_A_FORM = (Action.TYPE, Action.TYPE_FLEET)


async def route(desk: Desk, interaction: discord.Interaction[Any]) -> None:
    custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
    try:
        control = Control.parse(custom_id)
    except UnknownControl:
        await desk.serve(interaction, "unknown", _refuse)
        return
    patience = DEFER_FORM_AFTER if control.action in _OPENS_A_FORM else DEFER_AFTER
    handler = ROUTES[control.action]
    await desk.serve(interaction, control.action, lambda call: handler(call, control), patience)


async def _refuse(_: Call) -> None:
    raise UnknownControl
