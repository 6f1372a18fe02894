"""`/seabattle data`: a member's own data, to download or delete."""

from discord import ButtonStyle

from renderers import Picture
from seabattle.language import _, marked
from seabattle.locales import in_language
from seabattle.posts.named_messages import ERASED_POST
from seabattle.posts.posts import KeptPost
from seabattle.privacy import deletion, exports
from seabattle.servers import server_choices

from ...interactions.actions import action
from ...interactions.app import App
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Button, Screen
from ...screens.wording import small
from ...words.terms import lines
from ..posts import Poster


@command("data", marked("Download or delete what is stored on you"))
async def data_command(request: Request) -> None:
    name, content = await exports.export_file(request.context, request.member.id)
    delete = Button(_("Delete my data"), Control("erase", request.member.id), ButtonStyle.danger)
    text = _("This is all that Sea Battle stores on you, except fleets that are still hidden.")
    file = Picture(content, name, _("Your Sea Battle data"))
    await request.reply.private(Screen(text, [[delete]], [file]))


@action("erase")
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
        _(
            "Your name is taken off posts, shared results and the last 30 days' boards. It stays "
            "in older boards, pings and threads' names, where a moderator can delete it."
        ),
        small(
            _(
                "A scrambled mark keeps limits, any exclusion and today's one go from starting "
                "afresh. Each is deleted once it no longer applies."
            )
        ),
    )
    yes = Button(_("Yes, delete"), Control("erase-yes", control.subject), ButtonStyle.danger)
    no = Button(_("Keep it"), Control("erase-no", control.subject))
    await request.reply.private(Screen(text, [[yes, no]]))


@action("erase-yes")
async def erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    await erase_member(request.app, request.member.id)
    await request.reply.panel(_("Your data has been deleted."))


async def erase_member(app: App, user_id: int) -> None:
    """Delete a member's data, and the boards of their unfinished solo games."""
    own_games = await deletion.unfinished_own_games(app.context, user_id)

    await deletion.erase(app.context, user_id)

    for game in own_games:
        if game.message_id:
            await app.channels.delete(game.place, game.message_id)


@action("erase-no")
async def cancel_erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    await request.reply.panel(_("Nothing was deleted."))


class ErasedPoster(Poster, kind=ERASED_POST):
    """Blanks a message that was about a member who has deleted their data."""

    async def draw(self) -> Screen:
        with in_language(await server_choices.language_of(self.context, self.key.guild_id)):
            return Screen(
                lines(small(_("This message named a player who has since deleted their data.")))
            )

    def marker(self) -> Control:
        raise NotImplementedError  # Its message is always on record, so it is never searched for.

    async def destination(self, post: KeptPost) -> None:
        return None
