"""Checking how the application is set up in Discord's Developer Portal."""

from collections.abc import Iterator

import discord

from ...delivery.permissions import missing
from ..connection import PORTAL
from .findings import Finding

_SCOPES = ("bot", "applications.commands")
_GUILD, _USER = "Guild Install", "User Install"


def examine_portal(application: discord.AppInfo) -> Iterator[Finding]:
    if application.interactions_endpoint_url:
        text = f"it diverts every command. Clear it at {PORTAL}/{application.id}/information"
        yield Finding("Interactions Endpoint URL", text, is_ok=False)
    if application.bot_require_code_grant:
        text = f"it keeps the bot from joining. Switch it off at {PORTAL}/{application.id}/bot"
        yield Finding("Requires OAuth2 Code Grant", text, is_ok=False)
    page = f"{PORTAL}/{application.id}/installation"
    yield _guild_install(application, page)
    yield _user_install(application, page)


def _guild_install(application: discord.AppInfo, page: str) -> Finding:
    config = application.guild_integration_config
    # An application that lists neither kind of install is from before the choice, and has this.
    if config is None and application.user_integration_config:
        text = f"off, so no server can add the bot. To mend that, tick Guild Install at {page}"
        return Finding(_GUILD, text, is_ok=False)
    defaults = (config.oauth2_install_params if config else None) or application.install_params
    if defaults is None:
        return Finding(_GUILD, "on, with no default settings, so use the invite link below")
    needs = [] if defaults.permissions.administrator else missing(defaults.permissions)
    names = ", ".join(need.name.translated() for need in needs)
    if lacking := [scope for scope in _SCOPES if scope not in defaults.scopes]:
        wanted = f"both, and the permissions {names}," if needs else "both"
        text = (
            f"Discord's Add App button leaves out {' and '.join(lacking)}, and the game needs "
            f"both scopes. Under Default Install Settings, give Guild Install {wanted} at {page}"
        )
        return Finding(_GUILD, text, is_ok=False)
    if needs:
        text = f"Discord's Add App button does not ask for {names}. Add them at {page}"
        return Finding(_GUILD, text, is_warning=True)
    return Finding(_GUILD, f"on, with the scopes {' and '.join(_SCOPES)}")


def _user_install(application: discord.AppInfo, page: str) -> Finding:
    if application.user_integration_config:
        return Finding(_USER, "on, so members can play in any DM, group chat or server")
    return Finding(
        _USER,
        "off. It is optional, and lets members play in any DM, group chat or server. "
        "For that, tick User Install with the scope applications.commands, and restart the bot: "
        f"{page}",
    )
