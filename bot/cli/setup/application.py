"""Setup's questions about the Discord application: its token, portal pages and invitation."""

import re
from contextlib import suppress

import click
import discord

from ...delivery.permissions import invite_link
from ...runtime import connection
from ...runtime.connection import PORTAL, TokenRejected
from ...runtime.doctor.portal import examine_portal
from ...runtime.settings import BadSetting, Settings, load_settings
from ..doctor import show
from ..running import run_async
from .address import WEB_NAMES
from .prompts import complain, say

TOKEN = "DISCORD_TOKEN"

_MISTAKEN_FOR_A_TOKEN = {
    r"\d{17,20}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
}


def ask_for_token() -> tuple[str, discord.AppInfo]:
    """Return a token that Discord accepts, and its application."""
    if token := _token_set_already():
        try:
            application = _look_up(token)
        except TokenRejected:
            complain("Discord rejects the token that is set now, so it needs a new one.")
        else:
            if click.confirm(f"The token for {application.name} works. Keep it?", default=True):
                return token, application
    say(f"1. Open {PORTAL} and choose New Application.")
    say("2. On its Bot page, choose Reset Token, and then Copy.")
    say(
        "3. Paste it here and press Enter. Nothing shows as you paste. In some terminals, a right "
        "click pastes.",
        indent="   ",
    )
    while True:
        typed = click.prompt("Token", hide_input=True)
        try:
            token = _with_token(typed).require_token()
        except BadSetting:
            complain("That is empty, or has spaces or odd characters. Copy it and paste it again.")
            continue
        try:
            application = _look_up(token)
        except TokenRejected:
            complain(f"{_why_rejected(token)} On the Bot page, use Reset Token, and copy that.")
        else:
            say(f"Discord accepts it, for {application.name}.", "green")
            return token, application


def check_portal(token: str, application: discord.AppInfo) -> None:
    """Name what is wrong in the Developer Portal, until it is mended or the host moves on."""
    while wrong := [one for one in examine_portal(application) if one.is_warning or not one.is_ok]:
        for finding in wrong:
            show(finding)
        if not click.confirm("Save that change, or type n to go on. Check again?", default=True):
            return
        application = _look_up(token)
    say("The Developer Portal has all that the bot needs.", "green")


def invite(application: discord.AppInfo) -> None:
    say("To add the bot to your server, open this link and pick the server:")
    click.echo(f"  {invite_link(application.id)}")


def _token_set_already() -> str | None:
    with suppress(BadSetting):
        return load_settings(**dict.fromkeys(WEB_NAMES, "")).require_token()
    return None


def _with_token(token: str) -> Settings:
    return load_settings(**{TOKEN: token}, **dict.fromkeys(WEB_NAMES, ""))


def _look_up(token: str) -> discord.AppInfo:
    """Ask Discord for a token's application. While it is out of reach, offer to ask again."""

    async def ask() -> discord.AppInfo:
        async with connection.logged_in(_with_token(token)) as client:
            return client.application or await client.application_info()

    while True:
        try:
            return run_async(ask())
        except TokenRejected:
            raise
        except BadSetting as problem:
            complain(problem)
            click.confirm("Try again?", default=True, abort=True)


def _why_rejected(token: str) -> str:
    for shape, name in _MISTAKEN_FOR_A_TOKEN.items():
        if re.fullmatch(shape, token):
            return f"That looks like {name}, not the token."
    if token[: len(token) // 2] * 2 == token:
        return "That was pasted twice. Paste it once, or get a new one."
    return "Discord rejects that token."
