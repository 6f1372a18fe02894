"""`/seabattle data`: a member's own data, to download or delete."""

from discord import ButtonStyle

from bot.features.seasons.champion_role import take_back
from bot.interactions.commands import command
from bot.interactions.request import Request
from bot.screens.controls import Action, Control
from bot.screens.screen import Button, Screen, lines
from bot.screens.wording import small
from renderers import Picture
from seabattle.community import champions, exports, privacy
from seabattle.language import _, marked


@command("data", marked("Download or delete what is stored on you"))
async def data_command(request: Request) -> None:
    name, content = await exports.export_file(request.context, request.member.id)
    delete = Button(
        _("Delete my data"), Control(Action.ERASE, request.member.id), ButtonStyle.danger
    )
    text = _("This is all that Sea Battle stores on you, except fleets that are still hidden.")
    file = Picture(content, name, _("Your Sea Battle data"))
    await request.reply.private(Screen(text, [[delete]], [file]))


async def ask_to_erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    text = lines(
        _("**Delete all your Sea Battle data?** This can't be undone."),
        _(
            "Your solo games, dailies, stats, ratings, training and settings go. "
            "Duels under way are resigned, and past ones stay in your opponents' records "
            "without your name or id."
        ),
        _("You leave any tournament, and its bracket no longer names you."),
        small(
            _(
                "If you have played today's daily, a scrambled mark stops a second go. "
                "It is deleted once that date has ended everywhere."
            )
        ),
        small(_("A hunt that you have joined or hidden leaves such a mark too, until it closes.")),
    )
    yes = Button(_("Yes, delete"), Control(Action.ERASE_YES, control.subject), ButtonStyle.danger)
    no = Button(_("Keep it"), Control(Action.ERASE_NO, control.subject))
    await request.reply.private(Screen(text, [[yes, no]]))


async def erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    own_games = await privacy.unfinished_own_games(request.context, request.member.id)
    roles = await champions.roles_of(request.context, request.member.id)
    await privacy.erase(request.context, request.member.id)
    await request.reply.panel(_("Your data has been deleted."))
    await take_back(request.app, roles)
    for game in own_games:
        if game.message_id:
            await request.app.boards.delete(game.message_id, game.place)


async def keep(request: Request, control: Control) -> None:
    request.require_owner(control)
    await request.reply.panel(_("Nothing was deleted."))
