"""`/seabattle help`: buttons that start playing, and a menu for everything else."""

from bot.delivery.permissions import install_link
from bot.features.help.topics import TOPICS
from bot.interactions.commands import command
from bot.interactions.request import Request
from bot.screens.controls import Action, Control, UnknownControl
from bot.screens.screen import Menu, Screen, in_rows, lines
from bot.screens.shortcuts import Shortcut, offering
from bot.screens.wording import small
from seabattle.language import _, marked
from seabattle.model import PlaceKind

_FIRST = "start"


@command("help", marked("Start playing, or read the rules and tips"))
async def help_command(request: Request) -> None:
    await request.reply.private(_page(request, _FIRST))


async def turn_to(request: Request, control: Control) -> None:
    if request.chosen not in TOPICS:
        raise UnknownControl
    await request.reply.panel(_page(request, request.chosen))


def install_line(request: Request) -> str | None:
    link = install_link(request.app.client.application)
    return link and _(
        "[Add Sea Battle to your account]({link}) to play in any DM, group chat or server.",
        link=f"<{link}>",
    )


def _page(request: Request, name: str) -> Screen:
    topic, is_first = TOPICS[name], name == _FIRST
    text = lines(
        f"### ⚓ {topic.title.translated()}",
        *(paragraph.translated() for paragraph in topic.paragraphs),
        small(install_line(request)) if is_first else None,
    )
    is_alone = request.place.kind is PlaceKind.BOT_DM
    offered = [one for one in topic.shortcuts if not (is_alone and one is Shortcut.CHALLENGE)]
    titles = {key: one.title.translated() for key, one in TOPICS.items()}
    menu = Menu(_("Rules, tips and more"), Control(Action.HELP), titles, None if is_first else name)
    return Screen(text, [*in_rows(offering(*offered)), [menu]])
