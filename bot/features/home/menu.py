"""`/seabattle play`: the one private screen from which a member can start or resume anything."""

from seabattle.features.home import home
from seabattle.features.home.home import Home
from seabattle.language import _, marked
from seabattle.play import overview
from seabattle.play.overview import LIST_QUEUE

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import button_for, buttons_for
from ...screens.screen import Button, Link, Screen, in_rows
from ...screens.wording import link_to, small
from ...words.events.kinds import (
    KIND_WORDS,
    can_be_opened_in,
    event_entry,
    no_server_text,
    nothing_on_text,
    way_in,
)
from ...words.home import events_title, main_entries, suggestion
from ...words.offers import FrontEnd, Tone
from ...words.terms import dotted, lines
from ..play.lists import is_playable_here, show_games
from ..play.presenter import present
from ..play.touch_board import send_with_way_home
from ..play.viewing import play

_MOST_EVENTS = 5


@command("play", marked("Start here: play the computer, a friend or today's fleet"))
async def play_command(request: Request) -> None:
    found = await look(request)
    lead = suggestion(found)
    text = lines(
        _("### ⚓ Sea Battle"),
        f"🟢 **{lead.reason}**",
        present(lead.game).heading() if lead.game else lead.title,
        None if lead.game else small(lead.about),
    )
    buttons = buttons_for(
        one.offer._replace(tone=Tone.MAIN if one.offer.verb == lead.under else Tone.PLAIN)
        for one in main_entries(found)
    )
    await send_with_way_home(request, Screen(text, [buttons]))


async def look(request: Request) -> Home:
    async with LIST_QUEUE.slot(request.context, request.member.id):
        return await home.look(request.context, request.member.id, request.place)


@action("resume")
async def resume(request: Request, control: Control) -> None:
    """Show the member's one game under way, or else the list of them."""
    games = await overview.open_games(request.context, request.member.id)
    if len(games) == 1 and is_playable_here(request, games[0].view):
        await play(request, Control("play", games[0].view.id))
    else:
        await show_games(request)


@action("events")
async def show_events(request: Request, control: Control) -> None:
    """List the events that are open in this channel, explain each kind, and offer to start it."""
    found = (await look(request)).events[:_MOST_EVENTS]
    kinds = [words for kind, words in KIND_WORDS.items() if can_be_opened_in(request.place, kind)]
    entries = list(map(event_entry, found))
    text = lines(
        f"### {events_title()}",
        *(f"🟢 {dotted(one.offer.label, one.about, one.state)}" for one in entries),
        None if found else nothing_on_text(),
        *(f"\n{one.title.translated()}\n{one.about.translated()}" for one in kinds),
        small(no_server_text()) if len(kinds) < len(KIND_WORDS) else None,
    )
    ways_in: list[Button | Link] = []
    for one in found:
        offer, post = way_in(one), link_to(one.event.place, one.event.message_id)
        is_on_post = offer.only_on is FrontEnd.PAGE
        ways_in.append(Link(offer.label, post) if is_on_post else button_for(offer))
    new = buttons_for(one.new.offer(Tone.STRONG) for one in kinds)
    await request.reply.private(Screen(text, [*in_rows(ways_in), new]))
