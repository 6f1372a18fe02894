"""What the scheduler does for a tournament. Cut short anywhere, it simply comes round again."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.delivery import permissions
from bot.delivery.failures import Undelivered
from bot.features.duel.threads import open_game
from bot.features.tournament import posting
from bot.interactions.app import App
from seabattle.community.tournaments import records, running, sign_up
from seabattle.model import Notice, Place
from seabattle.model.refusals import MatchOver
from seabattle.model.tournaments import Tournament
from seabattle.sessions import holding

log = logging.getLogger(__name__)


async def attend_to(app: App, tournament_id: int) -> None:
    context = app.context
    seen = await records.load(context, tournament_id)
    if context.uptime.is_in_doubt(seen.place.guild_id, context.now()):
        return
    is_out_of_reach = await app.channels.is_stranded(seen.place)
    if not is_out_of_reach and _may_not_post(app, seen.place):
        await _void_games_if_ended(app, seen)
        if await running.wait_for_permission(context, seen):
            return
        is_out_of_reach = True
    if is_out_of_reach:
        await running.strand(context, tournament_id)
    else:
        await sign_up.close_if_due(context, seen)
    tournament = await running.record_results(context, tournament_id)

    # A post that Discord will not take must hold up no game.
    failures: list[Undelivered] = []
    with _carrying_on(tournament, failures):
        await posting.show_post(app, tournament_id)
    await _void_games_if_ended(app, tournament)
    with _carrying_on(tournament, failures):
        await _start_games(app, tournament)
    if tournament.owes_news and not is_out_of_reach:
        with _carrying_on(tournament, failures):
            await posting.send_news(app, tournament)
    if failures:
        raise failures[0]
    await running.rest(context, seen, tournament)


@contextmanager
def _carrying_on(tournament: Tournament, to_try_again: list[Undelivered]) -> Iterator[None]:
    try:
        yield
    except Undelivered as failure:
        if failure.lasting:
            log.warning("tournament %d: the channel refused a message: %s", tournament.id, failure)
        else:
            to_try_again.append(failure)


def _may_not_post(app: App, place: Place) -> bool:
    held = app.channels.permissions(place)
    in_thread = isinstance(app.client.get_channel(place.channel_id), discord.Thread)
    return held is not None and bool(permissions.blocking(held, in_thread))


async def _start_games(app: App, tournament: Tournament) -> None:
    """One at a time: a channel takes only a few messages a second, and no clock may run unseen."""
    for pairing in running.waiting_for_games(tournament):
        match_id = await running.start_game(app.context, tournament, pairing)
        if match_id is None:
            continue
        async with holding.hold(app.context, match_id) as game:
            if game.public_view.notice is Notice.BEGUN:
                await open_game(app, game)
            is_shown = game.public_view.message_id is not None
        await app.boards.wait_for_ping(match_id)
        if not is_shown:
            raise Undelivered("a game's board is held up, so the next games wait")


async def _void_games_if_ended(app: App, tournament: Tournament) -> None:
    for match_id in () if tournament.is_open else tournament.open_game_ids:
        with suppress(MatchOver):
            async with holding.void(app.context, match_id) as game:
                if game:
                    await app.boards.redraw(game)
