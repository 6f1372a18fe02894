"""The bracket for one member, in private: where they stand, and every pairing in words."""

from collections.abc import Iterator
from functools import partial

from renderers.bracket_words import describe_meeting, round_name
from renderers.cards.bracket import bracket_picture
from seabattle.features.events.event import Stage
from seabattle.features.events.tournament import sign_up, tournaments
from seabattle.features.events.tournament.brackets import Pairing
from seabattle.features.events.tournament.tournament import Tournament
from seabattle.language import _
from seabattle.members import preferences
from seabattle.model import MatchView
from seabattle.play import watching
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue

from ....interactions.actions import action
from ....interactions.commands import MAX_CHOICES
from ....interactions.request import Request
from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.paging import page_turners
from ....screens.screen import Button, Link, Menu, Row, Screen
from ....screens.wording import link_to
from ....words.events.common import own_game_label
from ....words.events.tournament import (
    entrants_title,
    names_of,
    own_pairing,
    own_standing,
    rounds_of,
)
from ....words.terms import lines
from . import wording
from .commands import clicked_tournament

_PAGE_LENGTH = 1300
_PAGE_TURN = "page"
"""The detail of the Previous and Next buttons, whose version is the page that they lead to."""

BRACKET_QUEUE = JobQueue(most=100, most_each=1)


@action("bracket")
async def show_bracket(request: Request, control: Control) -> None:
    """Show a page of the bracket in words. From a game or the news, it has the picture too."""
    context, user_id = request.context, request.member.id
    tournament = await clicked_tournament(request, control)
    games = await watching.public_views(context, tournament.open_game_ids)
    pages = _pages(tournament, games)
    page = min(control.version, len(pages) - 1)
    text = lines(
        wording.heading(tournament),
        wording.ending(tournament),
        own_standing(tournament, user_id, escape_name),
        f"\n{pages[page]}",
    )
    turn = control._replace(detail=_PAGE_TURN)
    buttons: list[Button | Link] = [*page_turners(turn, page, len(pages))]
    own = own_pairing(tournament, user_id)
    if own and (link := _link_to_game(tournament, own)):
        buttons.append(Link(own_game_label(), link))
    elif own and own.is_playable and tournament.is_open:
        buttons.append(wording.play_button(tournament.id))
    buttons.append(Link(_("Tournament post"), link_to(tournament.place, tournament.message_id)))
    files = []
    wants_picture = tournament.size and control.detail not in (wording.IN_WORDS, _PAGE_TURN)
    if wants_picture and not (await preferences.of(context, user_id)).text_mode:
        drawn = rounds_of(tournament, games), names_of(tournament)
        async with BRACKET_QUEUE.slot(context, user_id):
            files = [await context.analysis_workers.run(bracket_picture, *drawn)]
    # The button may be on a private panel that its player still needs.
    show = request.reply.panel if control.detail == _PAGE_TURN else request.reply.private
    await show(Screen(text, [buttons, *_removal_menus(request, tournament)], files))


@action("tournament-play")
async def play(request: Request, control: Control) -> None:
    """Show a player their game, or a panel on which their next one will appear."""
    context, member = request.context, request.member
    tournament = await clicked_tournament(request, control)
    if match_id := await watching.game_in(context, tournament.id, member.id):
        async with request.enter(match_id) as session:
            await request.app.panels.open(request.reply, session)
        return
    sign_up.require_entrant(tournament, member.id)
    draw = partial(_between_games, context, tournament.id, member.id)
    handle = await request.reply.private(await draw())
    request.app.panels.await_game(tournament.id, member, request.place, handle, draw)


async def _between_games(context: Context, tournament_id: int, user_id: int) -> Screen:
    tournament = await tournaments.load(context, tournament_id)
    standing = own_standing(tournament, user_id, escape_name)
    return Screen(lines(wording.heading(tournament), wording.ending(tournament), standing))


def _removal_menus(request: Request, tournament: Tournament) -> list[Row]:
    """During sign-up, its organiser and the server's managers can take an entrant off."""
    organiser = tournament.organiser
    is_in_charge = request.is_manager or (organiser and organiser.id == request.member.id)
    entrants = tournament.entrants if is_in_charge and tournament.stage is Stage.WAITING else ()
    return [
        [
            Menu(
                _("Remove an entrant"),
                Control("tournament-remove", tournament.id, start),
                {
                    str(one.member.id): one.member.name
                    for one in entrants[start : start + MAX_CHOICES]
                },
            )
        ]
        for start in range(0, len(entrants), MAX_CHOICES)
    ]


def _link_to_game(tournament: Tournament, pairing: Pairing) -> str | None:
    game = tournament.fixtures.get(pairing.spot)
    return (
        link_to(game.place, game.message_id)
        if game and game.ending is None and not game.is_quiet
        else None
    )


def _pages(tournament: Tournament, games: list[MatchView]) -> list[str]:
    """Split the bracket's text into pages. A section that runs over repeats its title."""
    pages = [""]
    for title, rows in _sections(tournament, games):
        for index, row in enumerate(rows):
            if len(pages[-1]) + len(title) + len(row) > _PAGE_LENGTH:
                pages.append("")
            needs_title = index == 0 or not pages[-1]
            pages[-1] = lines(pages[-1], f"**{title}**" if needs_title else None, f"- {row}")
    return pages


def _sections(tournament: Tournament, games: list[MatchView]) -> Iterator[tuple[str, list[str]]]:
    """Each round's title and lines: those being played first, then the rest from the final back."""
    if not tournament.size:
        yield entrants_title(), [escape_name(one.member.name) for one in tournament.entrants]
        return
    names = {seed: f"{escape_name(name)} (#{seed})" for seed, name in names_of(tournament).items()}
    meetings = {2 * len(one): one for one in rounds_of(tournament, games)}
    for pairings in sorted(
        tournament.bracket.rounds,
        key=lambda pairings: (not any(one.is_playable for one in pairings), len(pairings)),
    ):
        rows = []
        for pairing in pairings:
            if told := describe_meeting(meetings[pairing.spot.round_of][pairing.spot.slot], names):
                link = _link_to_game(tournament, pairing)
                # Translators: {game} is a pairing, such as "Ann vs Bob". Keep the link's brackets.
                rows.append(_("{game}: [watch]({link})", game=told, link=link) if link else told)
        yield round_name(pairings[0].spot.round_of), rows
