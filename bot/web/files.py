"""Answering requests for the page and its files, with the headers that protect it."""

import asyncio
from html import escape
from string import Template

from aiohttp import web
from yarl import URL

from seabattle.language import _
from seabattle.runtime.touch_board import TouchBoard

from .activity import Application
from .assets import load_assets
from .manifest import ICON_SIZES, icon, manifest
from .vocabulary import without_markup


class Files:
    def __init__(self, board: TouchBoard, application: Application) -> None:
        self._board, self._application = board, application

    @property
    def _url(self) -> URL:
        return URL(self._board.url)

    async def index(self, request: web.Request) -> web.Response:
        # A proxy may pass on the path of the public address, or take it off.
        if request.path.rstrip("/") not in ("", self._url.path.rstrip("/")):
            raise web.HTTPNotFound
        with without_markup(_language_of(request)):
            values = {
                "application": str(self._application.id),
                "address": self._board.url,
                # Discord's proxy serves the page at its own root. Elsewhere a relative path would
                # fail for an address that was typed without its last slash.
                "base": "" if self._is_activity(request) else self._url.raw_path,
                "too_old": _(
                    "This browser can't show the touch board. Update it, or play with the buttons "
                    "in Discord."
                ),
                "elsewhere": _("The touch board works only at its public address:"),
            }
        text = Template(load_assets().html).substitute({k: escape(v) for k, v in values.items()})
        return web.Response(text=text, content_type="text/html")

    async def asset(self, request: web.Request) -> web.Response:
        assets = load_assets()
        asset = assets.files.get(request.match_info["name"])
        if asset is None or request.match_info["build"] != assets.build:
            raise web.HTTPNotFound
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable",
            "Vary": "Accept-Encoding",
        }
        body = asset.body
        if asset.gzipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = asset.gzipped, "gzip"
        return web.Response(body=body, content_type=asset.content_type, headers=headers)

    async def manifest(self, request: web.Request) -> web.Response:
        with without_markup(_language_of(request)):
            return web.json_response(manifest(), content_type="application/manifest+json")

    async def icon(self, request: web.Request) -> web.Response:
        if (size := int(request.match_info["size"])) not in ICON_SIZES:
            raise web.HTTPNotFound
        body, headers = await asyncio.to_thread(icon, size), {"Cache-Control": "max-age=86400"}
        return web.Response(body=body, content_type="image/png", headers=headers)

    async def add_security_headers(
        self, request: web.Request, response: web.StreamResponse
    ) -> None:
        if not self._board.url:
            return
        socket = self._url.with_scheme("wss" if self._url.scheme == "https" else "ws").origin()
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
            "manifest-src 'self'; "
            f"font-src 'self'; connect-src 'self' {socket}; base-uri 'none'; form-action 'none'"
        )
        # On phones an Activity's parent is a local file, which no list of ancestors can name.
        # Whoever frames an Activity gains nothing, since it never uses the cookie.
        if not self._is_activity(request):
            policy += "; frame-ancestors 'none'"
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers.setdefault("Cache-Control", "no-store")

    def _is_activity(self, request: web.Request) -> bool:
        """Whether the page, if it is in a frame, will run as an Activity. See `activity.js`."""
        query = request.query
        return self._board.is_activity and "frame_id" in query and bool(query.get("instance_id"))


def _language_of(request: web.Request) -> str:
    return request.headers.get("Accept-Language", "").split(",")[0].split(";")[0]
