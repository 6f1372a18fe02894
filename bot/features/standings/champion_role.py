"""Moving a server's champion role to the latest month's winner."""

import logging
from datetime import timedelta

import discord

from seabattle.features.standings import champions
from seabattle.features.standings.champions import RoleHolder
from seabattle.language import _
from seabattle.model import Place

from ...delivery.failures import Code, Undelivered, was_refused_lately
from ...interactions.app import App

log = logging.getLogger(__name__)

AFTER_A_FAILURE, AFTER_A_REFUSAL = timedelta(minutes=2), timedelta(hours=1)

_ALREADY_GONE = (Code.UNKNOWN_MEMBER, Code.UNKNOWN_ROLE)
# Anyone can win a month, and choosing the role takes only Manage Server. So it may add only these.
_PERKS = discord.Permissions(
    add_reactions=True,
    attach_files=True,
    change_nickname=True,
    create_instant_invite=True,
    embed_links=True,
    external_emojis=True,
    external_stickers=True,
    send_polls=True,
    send_voice_messages=True,
    stream=True,
    use_application_commands=True,
    use_embedded_activities=True,
    use_external_apps=True,
    use_external_sounds=True,
    use_soundboard=True,
    use_voice_activation=True,
)


def why_unfit(role: discord.Role) -> str | None:
    """Why a role cannot be the champion role, whatever the bot's permissions, or None if it can."""
    if role.is_default() or role.managed:
        return _("⚠️ Discord lets nobody give out that role. Pick an ordinary one for champions.")
    everyone = role.guild.default_role
    if role.permissions.value & ~everyone.permissions.value & ~_PERKS.value:
        return _(
            "⚠️ {role} has moderators' permissions, or others that @everyone lacks, so I don't give "
            "it as a prize. Pick a role without them.",
            role=role.mention,
        )
    for channel in role.guild.channels:
        allowed = channel.overwrites_for(role).pair()[0].value
        if allowed & ~channel.permissions_for(everyone).value & ~_PERKS.value:
            return _(
                "⚠️ {role} has rights in {channel} that @everyone lacks, so I don't give it as a "
                "prize. Pick a role without them.",
                role=role.mention,
                channel=channel.mention,
            )
    return None


def role_problem(guild: discord.Guild | None, role_id: int) -> str | None:
    """What keeps the bot from giving the role, with the remedy."""
    if guild is None or guild.me is None:
        return _("⚠️ I can't give the champion role until an admin adds my bot user to this server.")
    if (role := guild.get_role(role_id)) is None:
        return _("⚠️ The champion role is deleted. Champions are still crowned, without a role.")
    if problem := why_unfit(role):
        return problem
    if not guild.me.guild_permissions.manage_roles:
        return _(
            "⚠️ To give champions {role}, I am missing **Manage Roles**. They are still crowned, "
            "and the role follows within an hour of your granting it.",
            role=role.mention,
        )
    if role >= guild.me.top_role:
        return _(
            "⚠️ To give champions {role}, I need a role above it in **Server Settings › Roles**. "
            "They are still crowned, and the role follows within an hour of your moving it.",
            role=role.mention,
        )
    return None


async def move_role(app: App, guild_id: int) -> None:
    """Move the champion role to those who should hold it. Each step is safe to retry."""
    context, guild, waits = app.context, app.client.get_guild(guild_id), []
    handover = await champions.handover(context, guild_id)
    for holder in (*sorted(handover.take_from), *sorted(handover.give_to)):
        try:
            if holder in handover.take_from:
                await _set_role(app, holder, held=False)
                await champions.note_taken(context, holder)
            elif role_problem(guild, holder.role_id):
                waits.append(AFTER_A_REFUSAL)
            else:
                await champions.note_giving(context, holder)
                await _set_role(app, holder, held=True)
        except Undelivered as failure:
            log.warning("server %d: the champion role could not be moved: %s", guild_id, failure)
            waits.append(AFTER_A_REFUSAL if 400 <= failure.status < 500 else AFTER_A_FAILURE)
    await champions.finish(context, handover, min(waits, default=None))


async def _set_role(app: App, holder: RoleHolder, *, held: bool) -> None:
    client, place, role = app.client, Place(holder.guild_id, 0), discord.Object(holder.role_id)
    try:
        # Another process may serve that server.
        guild = client.get_guild(holder.guild_id) or await app.requests.make(
            place, lambda: client.fetch_guild(holder.guild_id)
        )
        member = await app.requests.make(place, lambda: guild.fetch_member(holder.user_id))
        if (member.get_role(role.id) is not None) != held:
            change = member.add_roles if held else member.remove_roles
            await app.requests.make(place, lambda: change(role, reason="Sea Battle"))
    except Undelivered as failure:
        if failure.code not in _ALREADY_GONE:
            raise


def two_factor_warning(app: App, guild: discord.Guild | None) -> str | None:
    """Warn if the server requires two-factor authentication, and the bot's owner lacks it."""
    if guild is None or app.client.user is None:
        return None
    is_lacking = guild.mfa_level is discord.MFALevel.require_2fa and not app.client.user.mfa_enabled
    if is_lacking or was_refused_lately(guild.id, Code.NEEDS_TWO_FACTORS):
        return _(
            "⚠️ This server requires two-factor authentication, so I can give the champion role "
            "only once the bot's owner has switched that on for their own account."
        )
    return None
