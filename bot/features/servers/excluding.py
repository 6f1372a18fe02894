"""`/seabattle-admin exclude`: keeping a member out of a server's tables."""

from discord import ButtonStyle, app_commands

from seabattle.features.standings import moderation
from seabattle.language import _, marked

from ...interactions.actions import action
from ...interactions.commands import Someone, command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Button, Screen
from ...screens.wording import small
from ...words.terms import and_more, lines

_MEMBERS_LISTED = 50


@command("exclude", marked("Remove a member from all of this server's tables"))
@app_commands.describe(
    player=marked("The member to exclude. Leave it out to list those who are excluded"),
    undo=marked("Let them back in, with all their results"),
)
async def exclude_command(
    request: Request, player: Someone | None = None, undo: bool = False
) -> None:
    if player:
        await _exclude(request, player.id, undo)
    else:
        excluded = await moderation.excluded(request.context, request.require_manager())
        await request.reply.private(_list(excluded))


@action("exclude")
async def exclude(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await _exclude(request, control.subject, bool(control.version))


async def _exclude(request: Request, user_id: int, undo: bool) -> None:
    guild_id, member = request.require_manager(), f"<@{user_id}>"
    if not await moderation.exclude(request.context, guild_id, user_id, undo=undo):
        if undo:
            text = _("{member} was not excluded.", member=member)
        else:
            text = _("{member} was excluded already.", member=member)
    elif undo:
        text = _(
            "{member} is back in this server's tables. The posts are being corrected.",
            member=member,
        )
    else:
        text = _(
            "{member} is excluded from this server's tables, and can still play. "
            "The posts are being corrected.",
            member=member,
        )
    control = Control("exclude", user_id, int(not undo))
    reverse = (
        Button(_("Exclude"), control, ButtonStyle.danger) if undo else Button(_("Undo"), control)
    )
    await request.reply.panel(Screen(text, [[reverse]]))


def _list(excluded: list[int]) -> str:
    if not excluded:
        return _("Nobody is excluded from this server's tables. Name a `player` to exclude them.")
    return lines(
        _("**Excluded from this server's tables**"),
        " ".join(f"<@{user_id}>" for user_id in excluded[:_MEMBERS_LISTED]),
        small(and_more(len(excluded) - _MEMBERS_LISTED)),
        small(_("To let one back in, name them as `player` and set `undo`.")),
    )
