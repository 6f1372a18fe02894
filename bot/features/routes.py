"""Which handler answers which button, menu or form."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from ..interactions.dispatcher import DEFER_AFTER, DEFER_FORM_AFTER, Dispatcher
from ..interactions.request import Request
from ..screens.controls import Action, Control, UnknownControl
from . import rematch, shortcuts
from .account import data, settings
from .admin import choosing, ending, excluding, striking
from .computer import hints
from .computer.choosing import choose_audience, play_computer
from .daily import playing, reminding, scheduling
from .duel import challenges
from .events import arena_buttons, raiding
from .events.common import open_page
from .front_door import door, welcome
from .game import firing, resigning, sharing, starting, tapping, viewing
from .games import listing
from .help import guide
from .hunt import commands
from .hunt.commands import hunt_again
from .leaderboards import browsing
from .pass_and_play.commands import uncover
from .review import reviewing
from .setup import placing
from .stats.commands import turn_stats_page
from .touch_board import opening
from .tournament import following, organising
from .training import practising
from .typed import asking

ROUTES: dict[Action, Callable[[Request, Control], Awaitable[None]]] = {
    Action.COLUMN: tapping.choose_column,
    Action.BACK: tapping.back_to_columns,
    Action.FIRE: tapping.choose_square,
    Action.UNPICK: tapping.unpick,
    Action.SALVO: tapping.fire_salvo,
    Action.TYPE: firing.open_form,
    Action.TYPED: firing.fire_as_typed,
    Action.FIRE_IN: asking.fire_in_chosen,
    Action.TOURNAMENT_AT: organising.open_at,
    Action.TOURNAMENT_REMOVE: organising.remove,
    Action.BOARD: viewing.board,
    Action.PLAY: viewing.play,
    Action.OPEN_BOARD: opening.open_board,
    Action.SIGN_OUT: opening.sign_out,
    Action.MORE: guide.more,
    Action.OPEN: shortcuts.run_shortcut,
    Action.HELP: guide.open_topic,
    Action.GAMES: listing.turn_page,
    Action.STATUS: viewing.status,
    Action.FLEET: viewing.fleet,
    Action.REFRESH: viewing.fleet,
    Action.UNCOVER: uncover,
    Action.DISMISSED: uncover,
    Action.RESIGN: resigning.ask_to_resign,
    Action.RESIGN_YES: resigning.resign,
    Action.RESIGN_NO: resigning.keep_playing,
    Action.RESTART: starting.give_up_and_start,
    Action.REMATCH: rematch.rematch,
    Action.HINT: hints.hint,
    Action.HINT_FIRE: hints.fire_at_hint,
    Action.REVIEW: reviewing.review,
    Action.REVIEW_OTHER: reviewing.review_other,
    Action.FINISHED: listing.turn_finished_page,
    Action.REVIEW_PAGE: reviewing.turn_page,
    Action.STATS_PAGE: turn_stats_page,
    Action.ACCURACY: turn_stats_page,
    Action.TRAIN_COLUMN: practising.choose_column,
    Action.TRAIN_BACK: practising.back_to_columns,
    Action.TRAIN_SQUARE: practising.choose_square,
    Action.TRAIN_TYPE: practising.open_form,
    Action.TRAIN_TYPED: practising.answer_as_typed,
    Action.TRAIN_NEXT: practising.next_position,
    Action.START: placing.start_battle,
    Action.SHUFFLE: placing.shuffle,
    Action.PICK: placing.pick,
    Action.MOVE: placing.move,
    Action.TYPE_FLEET: placing.open_form,
    Action.TYPED_FLEET: placing.place_as_typed,
    Action.ACCEPT: challenges.answer,
    Action.DECLINE: challenges.answer,
    Action.WITHDRAW: challenges.answer,
    Action.TRY_AGAIN: challenges.try_again,
    Action.COMPUTER_INSTEAD: challenges.play_computer_instead,
    Action.TOURNAMENT_JOIN: organising.join,
    Action.TOURNAMENT_LEAVE: organising.leave,
    Action.TOURNAMENT_START: organising.start,
    Action.TOURNAMENT_AGAIN: organising.open_another,
    Action.CALL_OFF: organising.ask_to_call_off,
    Action.CALL_OFF_YES: organising.call_off,
    Action.CALL_OFF_NO: organising.carry_on,
    Action.BRACKET: following.show_bracket,
    Action.TOURNAMENT_PLAY: following.play,
    Action.TOURNAMENT_PAGE: following.open_page,
    Action.EVENT_PAGE: open_page,
    Action.RAID_PANEL: raiding.open_panel,
    Action.RAID_COLUMN: raiding.choose_column,
    Action.RAID_FIRE: raiding.fire,
    Action.RAID_STATUS: raiding.status,
    Action.RAID_AGAIN: raiding.begin_another,
    Action.ARENA_JOIN: arena_buttons.join,
    Action.ARENA_PAUSE: arena_buttons.pause,
    Action.ARENA_TABLE: arena_buttons.show_table,
    Action.ARENA_CALL_OFF: arena_buttons.call_off,
    Action.ARENA_AGAIN: arena_buttons.open_another,
    Action.ARENA_AT: arena_buttons.open_at,
    Action.TODAY: playing.play_today,
    Action.REMIND: reminding.set_reminders,
    Action.POST_DAILY_HERE: welcome.post_daily_here,
    Action.SHARE: sharing.share,
    Action.CHOOSE: door.choose,
    Action.CHALLENGE: door.challenge_chosen,
    Action.PLAY_COMPUTER: play_computer,
    Action.AUDIENCE: choose_audience,
    Action.JOIN_HUNT: commands.join,
    Action.NEW_HUNT: hunt_again,
    Action.CLEAR_ROLE: scheduling.clear_role,
    Action.END_GAME: ending.end_chosen,
    Action.STRIKE: striking.strike,
    Action.LOW_SCORES: striking.list_low_scores,
    Action.EXCLUDE: excluding.exclude,
    Action.SERVER_CHOICE: choosing.choose,
    Action.LEADERBOARD: browsing.browse,
    Action.PAGE: browsing.browse,
    Action.SETTING: settings.change_setting,
    Action.ERASE: data.ask_to_erase,
    Action.ERASE_YES: data.erase,
    Action.ERASE_NO: data.cancel_erase,
}
_CANNOT_BE_DEFERRED = (
    Action.TYPE,
    Action.TYPE_FLEET,
    Action.TRAIN_TYPE,
    Action.OPEN_BOARD,
    Action.EVENT_PAGE,
    Action.TOURNAMENT_PAGE,
)
"""A form or an Activity can be opened only by an interaction's first response."""


async def route(dispatcher: Dispatcher, interaction: discord.Interaction[Any]) -> None:
    custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
    try:
        control = Control.parse(custom_id)
    except UnknownControl:
        await dispatcher.serve(interaction, "unknown", _refuse)
        return
    patience = DEFER_FORM_AFTER if control.action in _CANNOT_BE_DEFERRED else DEFER_AFTER
    handler = ROUTES[control.action]
    await dispatcher.serve(
        interaction, control.action, lambda request: handler(request, control), patience
    )


async def _refuse(request: Request) -> None:
    raise UnknownControl
