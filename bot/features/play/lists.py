"""`/seabattle games`: a tab of open games and challenges, and a tab of finished games."""

from discord import ButtonStyle
from discord.utils import format_dt

from seabattle.language import _, marked
from seabattle.model import MatchView, PlaceKind
from seabattle.play import overview
from seabattle.play.overview import LIST_QUEUE, FinishedGame, History, OpenGame

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import shortcut_row
from ...screens.paging import page_text, page_turners
from ...screens.screen import Button, Link, Screen, in_rows
from ...screens.wording import link_to, relative, small
from ...words.home import finished_figures, result_text, waiting_for
from ...words.offers import Shortcut
from ...words.terms import dotted, lines
from .presenter import present

PAGE_SIZE = 5
"""Games on a page. With the longest names and every option, five still fit in a message."""


@command("games", marked("List your games and challenges everywhere, open and finished"))
async def games_command(request: Request) -> None:
    await show_games(request)


async def show_games(request: Request) -> None:
    await request.reply.private(await _page(request, 0))


@action("games")
async def turn_page(request: Request, control: Control) -> None:
    request.require_owner(control)
    await request.reply.panel(await _page(request, control.version))


@action("finished")
async def turn_finished_page(request: Request, control: Control) -> None:
    request.require_owner(control)
    await request.reply.panel(await _page(request, control.version, finished=True))


async def _page(request: Request, number: int, *, finished: bool = False) -> Screen:
    """A page of open or of finished games. If that tab is empty, the other is shown."""
    context, owner = request.context, request.member.id
    async with LIST_QUEUE.slot(context, owner):
        games = await overview.open_games(context, owner)
        has_finished = await overview.has_finished_games(context, owner)
        if has_finished and (finished or not games):
            history = await overview.finished_games(
                context, owner, number if finished else 0, PAGE_SIZE
            )
            return history_screen(owner, history, has_open_games=bool(games))
    if not games:
        text = _("You have no open games. `/seabattle play` starts one.")
        return Screen(text, [shortcut_row(Shortcut.COMPUTER, Shortcut.DAILY)])
    pages = -(-len(games) // PAGE_SIZE)
    number = min(number, pages - 1)
    shown = list(enumerate(games, 1))[number * PAGE_SIZE :][:PAGE_SIZE]
    text = lines(
        _("### Your games"),
        *(_entry(place, game) for place, game in shown),
        small(page_text(number, pages)),
    )
    rows = in_rows([_resume_button(request, place, game) for place, game in shown])
    rows += in_rows(page_turners(Control("games", owner), number, pages))
    if has_finished:
        rows.append([Button(_("Finished games"), Control("finished", owner))])
    return Screen(text, rows)


def _entry(place: int, game: OpenGame) -> str:
    view = game.view
    facts = dotted(
        _("ends {when}", when=relative(view.timer.deadline)),
        _where(view),
    )
    return lines(f"`{place}.` {dotted(_state(game), present(view).heading())}", small(facts))


def _state(game: OpenGame) -> str:
    return f"🟢 **{waiting_for(game)}**" if game.is_their_turn else f"⏳ {waiting_for(game)}"


def _where(view: MatchView) -> str | None:
    if view.has_own_places:
        return None  # Its heading says that it is private.
    if view.is_private:
        return _("private")
    if view.place.kind is PlaceKind.BOT_DM:
        return _("in your DM with me")
    return f"<#{view.place.channel_id}>"


def is_playable_here(request: Request, view: MatchView) -> bool:
    return view.is_private or view.has_own_places or view.place == request.place


def _resume_button(request: Request, place: int, game: OpenGame) -> Button | Link:
    """A Play button for a private game or one in this channel, and a link for any other."""
    view = game.view
    if is_playable_here(request, view):
        style = ButtonStyle.success if game.is_their_turn else ButtonStyle.secondary
        return Button(_("Play {number}", number=place), Control("play", view.id), style)
    link = link_to(view.place, view.message_id)
    return Link(_("Go to {number}", number=place), link)


def history_screen(owner: int, history: History, *, has_open_games: bool) -> Screen:
    page, pages = history.page, history.pages
    text = lines(
        _("### Your finished games"),
        *(_finished_entry(place, game) for place, game in history.games.items()),
        small(page_text(page, pages)),
        None if has_open_games else _("You have no open games. `/seabattle play` starts one."),
    )
    reviews = [_review(place, game) for place, game in history.games.items() if game]
    onwards = page_turners(Control("finished", owner), page, pages)
    if pages > 2:
        newest, oldest = (
            Button(label, Control("finished", owner, to, "end"), disabled=to == page)
            for label, to in ((_("Newest"), 0), (_("Oldest"), pages - 1))
        )
        onwards = [newest, *onwards, oldest]
    if has_open_games:
        onwards.append(Button(_("Open games"), Control("games", owner)))
    return Screen(text, [*in_rows(reviews), *in_rows(onwards)])


def _finished_entry(place: int, game: FinishedGame | None) -> str:
    if game is None:
        return f"`{place}.` " + _("I can't read this stored game.")
    view = game.view
    facts = dotted(
        format_dt(view.ended_at, "f") if view.ended_at else None,
        finished_figures(game),
    )
    return lines(f"`{place}.` {dotted(_result(game), present(view).heading())}", small(facts))


def _result(game: FinishedGame) -> str:
    return present(game.view).verdict() if game.is_won is None else result_text(game)


def _review(place: int, game: FinishedGame) -> Button:
    view = game.view
    return Button(
        # Translators: a button that opens the review of the game with this number in a list.
        _("Review {number}", number=place),
        Control("review", view.id, view.shots_fired),
        disabled=not view.shots_by(view.own_side),
    )
