"""The order of setup's steps. Nothing is written until every question has its answer."""

import os
from contextlib import suppress

import click

from ...runtime.connection import PORTAL
from ...runtime.doctor.checks import examine
from ...runtime.settings import ENV_FILE, command_line, load_settings
from ..doctor import show
from ..running import run_async
from ..serve import run
from . import env_file
from .address import WEB_NAMES, ask_for_address
from .application import TOKEN, ask_for_token, check_portal, invite
from .prompts import heading, say

WITHOUT_A_TERMINAL = f"""\
Setup needs a terminal. Without one, set these in {ENV_FILE} or the environment:
  DISCORD_TOKEN=...               from your application's Bot page, at {PORTAL}
and, for the touch board, one of:
  SEABATTLE_WEB_TUNNEL=cloudflare a trial address, carried by Cloudflare
  SEABATTLE_WEB_TUNNEL=tailscale  a lasting address, carried by Tailscale
  SEABATTLE_WEB_URL=https://...   an address of your own
Then start the bot. Its log gives the link that invites it to your server."""


def ask_and_save() -> None:
    load_settings(**dict.fromkeys((TOKEN, *WEB_NAMES), ""))  # A slip in these is mended below.
    env_file.require_writable()
    say(f"This sets up Sea Battle in {ENV_FILE.absolute()}")
    say("Nothing is written until the last step, so Ctrl+C is safe at any question.")
    heading("1 of 4: Your bot's token")
    token, application = ask_for_token()
    heading("2 of 4: Your server")
    check_portal(token, application)
    invite(application)
    heading("3 of 4: The touch board")
    changes = {TOKEN: token, **ask_for_address()}
    from_outside = {name: os.environ[name] for name in changes if os.environ.get(name)}
    if from_outside.get(TOKEN) == token:
        del changes[TOKEN]  # The host keeps it elsewhere.
    env_file.save(changes)
    heading("4 of 4: Checks")
    say(f"Saved {ENV_FILE}, which only you can read.")
    for name, value in from_outside.items():
        if value != changes.get(name, value):
            say(f"{name} is also set in the environment, which wins. Remove it there.", "yellow")


def check_and_start(context: click.Context) -> None:
    """Print what `doctor` finds, and offer to start the bot."""
    starting = f"Start the bot with {command_line('run')}, or restart it if it is running."
    with suppress(click.Abort, KeyboardInterrupt):
        findings = run_async(examine(load_settings()))
        for finding in findings:
            if finding.needs_start:
                click.echo(f"next {finding.subject}: to be checked once the bot has started")
            else:
                show(finding)
        failed = {one.subject for one in findings if not (one.is_ok or one.needs_start)}
        if failed & {"Database", "Volume", "Discord"}:
            raise SystemExit(f"\nThe bot can't start until that FAIL is put right. {starting}")
        if click.confirm("\nStart the bot now?", default=True):
            say("When it says Ready, type /seabattle play in your server. Ctrl+C stops it.")
            context.invoke(run)
    say(f"\nYour settings are saved. {starting}")
