"""A member's profile and their list of medals, and sharing the profile in a channel."""

from dataclasses import replace

from discord import Embed

from renderers.cards.calendar import describe_days
from renderers.cards.profile import profile_picture
from seabattle.features.career import profiles
from seabattle.features.career.profiles import Profile
from seabattle.model import Member
from seabattle.posts import named_messages
from seabattle.runtime.context import Context

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.names import escape_name
from ...screens.offers import shortcut_row
from ...screens.screen import Screen, card
from ...screens.wording import small
from ...words.offers import Shortcut
from ...words.profile import (
    how_points_are_earned,
    medals_listed,
    medals_text,
    profile_card,
    profile_summary,
)
from ...words.terms import bold, dotted, lines


def profile_screen(member: Member, profile: Profile, text_mode: bool) -> Screen:
    """A profile, with no buttons."""
    shown = profile_card(member.name, profile)
    heading = dotted(bold(escape_name(member.name)), f"🎖️ {shown.rank}")
    if not text_mode:
        return Screen(
            lines(heading, small(profile_summary(profile))), files=[profile_picture(shown)]
        )
    told = shown.progress_text, profile_summary(profile), describe_days(shown.days)
    return Screen(lines(heading, *told))


def medals_card(profile: Profile) -> Embed:
    rows = (f"{mark} {bold(title)}: {how}" for mark, title, how in medals_listed(profile))
    return card(medals_text(profile), lines(*rows, small(how_points_are_earned())))


async def shared_profile(context: Context, member: Member, guild_id: int) -> Screen:
    profile = await profiles.profile_of(context, guild_id, member.id, member.id)
    screen = await context.analysis_workers.run(profile_screen, member, profile, False)
    return replace(screen, rows=[shortcut_row(Shortcut.PLAY, Shortcut.STATS)])


@action("share-profile")
async def share_profile(request: Request, control: Control) -> None:
    request.require_owner(control)
    request.ignore_double_tap()
    context, member, place = request.context, request.member, request.place
    async with request.in_public():
        screen = await shared_profile(context, member, place.home_id)
    handle = await request.reply.public(screen)
    await named_messages.note_shared(context, member.id, place, handle.message_id)
