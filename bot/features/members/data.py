"""`/seabattle data`: a member's own data, to download or delete."""

from discord import ButtonStyle

from renderers import Picture
from seabattle.language import _, marked
from seabattle.locales import in_language
from seabattle.posts.named_messages import ERASED_POST
from seabattle.posts.posts import KeptPost
from seabattle.privacy import deletion, exports

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Button, Screen
from ...screens.wording import small
from ...words.settings import data_text, deletion_lines
from ...words.terms import lines
from ..posts import Poster


@command("data", marked("Download or delete what is stored on you"))
async def data_command(request: Request) -> None:
    name, content = await exports.export_file(request.context, request.member.id)
    delete = Button(_("Delete my data"), Control("erase", request.member.id), ButtonStyle.danger)
    file = Picture(content, name, _("Your Sea Battle data"))
    await request.reply.private(Screen(data_text(), [[delete]], [file]))


@action("erase")
async def ask_to_erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    *told, small_print = deletion_lines()
    text = lines(*told, small(small_print))
    yes = Button(_("Yes, delete"), Control("erase-yes", control.subject), ButtonStyle.danger)
    no = Button(_("Keep it"), Control("erase-no", control.subject))
    await request.reply.private(Screen(text, [[yes, no]]))


@action("erase-yes")
async def erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    await deletion.erase(request.context, request.member.id)
    await request.reply.panel(_("Your data has been deleted."))


@action("erase-no")
async def cancel_erase(request: Request, control: Control) -> None:
    request.require_owner(control)
    await request.reply.panel(_("Nothing was deleted."))


class ErasedPoster(Poster, kind=ERASED_POST):
    """Blanks a message that was about a member who has deleted their data."""

    async def draw(self) -> Screen:
        with in_language(await self.server_language()):
            return Screen(
                lines(small(_("This message named a player who has since deleted their data.")))
            )

    def marker(self) -> Control:
        raise NotImplementedError  # Its message is always on record, so it is never searched for.

    async def destination(self, post: KeptPost) -> None:
        return None
