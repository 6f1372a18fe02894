"""Checking, as a browser would, that the touch board's public address reaches this bot."""

import re
from html import unescape

import aiohttp
from yarl import URL

from seabattle.model.passes import TouchBoard

from .findings import Finding

_TIMEOUT_SECONDS = 10
_SUBJECT = "Touch board"


async def examine_page(board: TouchBoard, application_id: int) -> Finding:
    url = URL(board.url)
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_TIMEOUT_SECONDS)) as http:
        try:
            async with http.get(url, allow_redirects=False) as answer:
                status, text = answer.status, await answer.text(errors="replace")
        except (aiohttp.ClientError, TimeoutError) as error:
            return _failure(
                f"{url} can't be reached: {str(error) or 'no answer'}. Is the bot running, "
                "and does that address lead to SEABATTLE_WEB_PORT?"
            )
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


def examine_activity(board: TouchBoard, *, is_enabled: bool) -> Finding:
    """`is_enabled` is whether Activities are switched on in the Developer Portal."""
    if board.is_activity and not is_enabled:
        text = "DISCORD_CLIENT_SECRET is set, but Enable Activities is off in the Developer Portal."
        return Finding("Activity", text, is_warning=True)
    return Finding("Activity", "on" if board.is_activity else "off, so Open board gives a link")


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
