"""Checking, as a browser would, that the touch board's public address reaches this bot."""

import re
from html import unescape
from http import HTTPStatus

import aiohttp
from yarl import URL

from ..settings import Settings
from ..tunnels import TUNNELS
from ..tunnels.keeper import ADDRESS_FILE
from ..tunnels.tunnel import TunnelProblem
from .findings import Finding

_TIMEOUT_SECONDS = 10
_SUBJECT = "Touch board"


async def examine_address(settings: Settings, application_id: int) -> Finding:
    if settings.web_tunnel is None:
        where = "{}, port {}".format(*settings.where_to_listen())
        question = f"Is the bot running, and does that address lead to {where}?"
        return await _examine_page(URL(settings.web_url or ""), application_id, question)
    tunnel, file = TUNNELS[settings.web_tunnel](), settings.data_dir / ADDRESS_FILE
    try:
        await tunnel.check()
        url = URL(file.read_text(encoding="utf-8"))
    except TunnelProblem as problem:
        return _failure(str(problem))
    except OSError:
        text = f"{tunnel.program} is there, and gives an address once the bot runs. See its log."
        return Finding(_SUBJECT, text, is_ok=False, needs_start=True)
    question = "Is the bot running? A new address can take a minute to work."
    return await _examine_page(url, application_id, question)


async def _examine_page(url: URL, application_id: int, question: str) -> Finding:
    """Fetch the page, a script and the socket. If nothing answers, ask the host `question`."""
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_TIMEOUT_SECONDS)) as http:
        try:
            async with http.get(url, allow_redirects=False) as answer:
                status, text = answer.status, await answer.text(errors="replace")
        except (aiohttp.ClientError, TimeoutError) as error:
            text = f"{url} can't be reached: {str(error) or 'no answer'}. {question}"
            return Finding(_SUBJECT, text, is_ok=False, needs_start=True)
        if status >= HTTPStatus.BAD_GATEWAY:
            text = f"{url} answers with status {status}. {question}"
            return Finding(_SUBJECT, text, is_ok=False, needs_start=True)
        if f'data-application="{application_id}"' not in text:
            return _failure(
                f"{url} answers with status {status}, but not with this bot's page. "
                "Check SEABATTLE_WEB_URL, and where the proxy sends it."
            )
        if not await _serves_script(http, url, text):
            return _failure(
                f"{url} serves the page, but not its scripts. "
                "Have the proxy pass on everything under that address."
            )
        try:
            async with http.ws_connect(url / "socket", origin=str(url.origin())) as socket:
                await socket.send_json({})
                welcome = await socket.receive_json(timeout=_TIMEOUT_SECONDS)
        except (aiohttp.ClientError, TimeoutError, TypeError, ValueError) as error:
            if getattr(error, "status", None) == 403:
                return _failure(f"the running bot has another SEABATTLE_WEB_URL than {url}.")
            welcome = {}
    if welcome.get("application") != str(application_id):
        return _failure(
            f"{url} serves the page, but its WebSocket doesn't get through. "
            "Have the proxy pass on the Upgrade and Connection headers."
        )
    if url.scheme == "http" and url.host not in ("localhost", "127.0.0.1", "::1"):
        text = f"{url} works, but without HTTPS anyone on the way can take over a session."
        return Finding(_SUBJECT, text, is_warning=True)
    return Finding(_SUBJECT, f"{url} reaches this bot, WebSocket included")


def examine_activity(settings: Settings, *, is_enabled: bool) -> Finding:
    """Report on the Activity. `is_enabled` is the Developer Portal's switch for Activities."""
    if settings.client_secret is None:
        return Finding("Activity", "off, so Open board gives a link")
    if settings.web_tunnel and not TUNNELS[settings.web_tunnel].is_lasting:
        text = "off, although DISCORD_CLIENT_SECRET is set: a trial address cannot serve it."
    elif not is_enabled:
        text = "DISCORD_CLIENT_SECRET is set, but Enable Activities is off in the Developer Portal."
    else:
        return Finding("Activity", "on")
    return Finding("Activity", text, is_warning=True)


async def _serves_script(http: aiohttp.ClientSession, url: URL, page: str) -> bool:
    script = re.search(r'<script [^>]*src="([^"]+)"', page)
    if script is None:
        return False
    try:
        async with http.get(url.join(URL(unescape(script[1]))), allow_redirects=False) as answer:
            return answer.ok and "javascript" in answer.content_type
    except (aiohttp.ClientError, TimeoutError):
        return False


def _failure(text: str) -> Finding:
    return Finding(_SUBJECT, text, is_ok=False)
