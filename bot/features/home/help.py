"""`/seabattle help`: buttons that start playing, and a menu for everything else."""

from seabattle.language import _, marked
from seabattle.model import Place, PlaceKind

from ...delivery.permissions import install_link
from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.offers import button_for, shortcut_row
from ...screens.screen import Menu, Screen, in_rows
from ...screens.wording import small
from ...words.help import TOPICS
from ...words.offers import Shortcut
from ...words.support import support_link
from ...words.terms import lines
from ..play import keypad
from ..play.entering import clicked_game, update_if_stale
from ..play.presenter import present

_FIRST = "start"


@command("help", marked("Start playing, or read the rules and tips"))
async def help_command(request: Request) -> None:
    await request.reply.private(_page(request, _FIRST))


@action("help")
async def open_topic(request: Request, control: Control) -> None:
    if request.chosen not in TOPICS:
        raise UnknownControl
    await request.reply.panel(_page(request, request.chosen))


def install_line(request: Request) -> str | None:
    link = install_link(request.app.client.application)
    return link and _(
        "[Add Sea Battle to your account]({link}) to play in any DM, group chat or server.",
        link=f"<{link}>",
    )


def _support_line(request: Request) -> str | None:
    """A link in the text, since Discord refuses a whole message over a link button it dislikes."""
    link = support_link(request.context)
    return f"[{link.label}](<{link.url}>)" if link else None


def _page(request: Request, name: str) -> Screen:
    topic, is_first = TOPICS[name], name == _FIRST
    text = lines(
        f"### ⚓ {topic.title.translated()}",
        *(paragraph.translated() for paragraph in topic.paragraphs),
        small(install_line(request)) if is_first else None,
        small(_support_line(request)) if is_first else None,
    )
    offered = [one for one in topic.shortcuts if _works_in(request.place, one)]
    titles = {key: one.title.translated() for key, one in TOPICS.items()}
    menu = Menu(_("Rules, tips and more"), Control("help"), titles, None if is_first else name)
    return Screen(text, [*in_rows(shortcut_row(*offered)), [menu]])


def _works_in(place: Place, shortcut: Shortcut) -> bool:
    if shortcut in (Shortcut.RAID, Shortcut.ARENA, Shortcut.TOURNAMENT):
        return place.kind is PlaceKind.SERVER
    return not (shortcut is Shortcut.CHALLENGE and place.kind is PlaceKind.BOT_DM)


@action("more")
async def more(request: Request, control: Control) -> None:
    """The More button: settings, help and data, for a player who has none of the commands."""
    async with clicked_game(request, control) as session:
        await update_if_stale(request, session, control)
        view = session.view
    pages = [button_for(one.offer()) for one in (Shortcut.SETTINGS, Shortcut.HELP, Shortcut.DATA)]
    text = lines(present(view).heading(), small(install_line(request)))
    await request.reply.private(Screen(text, [[keypad.show_board(view), *pages]]))
