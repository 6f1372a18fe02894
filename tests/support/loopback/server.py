"""The server: what it holds, and the way of a request through it."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from . import oauth
from .faults import Faults
from .gateway import Gateway
from .places import Channel, Guild
from .rest import Call, endpoint_for
from .users import User
from .wire import Refusal, parse_body, respond

API = "/api/v10"


@dataclass(slots=True)
class Request:
    method: str
    path: str
    status: int | None  # None while it is held, and for good if its connection was cut
    time: float  # of arrival, by time.monotonic()


class LoopbackDiscord(Faults):
    """The limits are in seconds and requests a second; a test may change them at any time."""

    token = "loopback-token"

    def __init__(self, shard_count=1, *, deadline=3):
        super().__init__()
        self.shard_count, self.deadline, self.global_limit = shard_count, deadline, 50
        self.token_lifetime, self.nonce_lifetime = 900, 180
        self.bot, self.owner = User(self, "Sea Battle", bot=True), User(self, "owner", admin=True)
        self.gateway, self.guilds, self.channels = Gateway(self), [], {}
        self.registered = {}  # commands by guild id, the global ones under None
        self.requests, self.violations = [], []
        self.portal = {}  # fields of the application, as its host has set them
        self.grants = {}  # users, by the codes that an Activity can swap for their tokens
        self.activities = {}  # (channel, users) by instance id
        self.latency = 0  # seconds added to every request
        self.identifies = self.resumes = self.rate_limited = 0
        self._interactions = OrderedDict()
        self._window_ends, self._window_requests = 0, 0

    async def __aenter__(self):
        server = web.Server(self._handle, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_base = f"http://127.0.0.1:{port}{API}"
        self.gateway_url = f"ws://127.0.0.1:{port}/"
        self.env = {
            "DISCORD_TOKEN": self.token,
            "SEABATTLE_API_BASE": self.api_base,
            "SEABATTLE_GATEWAY_URL": self.gateway_url,
        }
        return self

    async def __aexit__(self, *_):
        self.clear_faults()
        self.drop_gateway()
        await self._runner.cleanup()

    @property
    def commands(self):
        return self.registered.get(None, [])

    @property
    def connected_shards(self):
        return sorted(s.shard[0] for s in self.gateway.sessions.values() if s.outbox)

    def add_guild(self, shard=0, install="bot"):
        """A server that the bot was in all along, so that it posts no welcome."""
        guild = Guild(self, shard, install)
        self.guilds.append(guild)
        if guild.has_bot:
            guild.invite_bot(unavailable=False)
        return guild

    def add_group_chat(self):
        return Channel(self, None, "friends")

    def add_user(self, name="player", *, admin=False):
        return User(self, name, admin)

    def drop_gateway(self):
        """Cut every gateway connection. Events from now on wait for the sessions to resume."""
        self.gateway.drop()

    async def until(self, predicate, timeout=30):
        """Wait for the predicate to give something true, and return that."""
        async with asyncio.timeout(timeout):
            while not (result := predicate()):
                await asyncio.sleep(0.005)
        return result

    def remember(self, interaction):
        known = self._interactions
        while known and next(iter(known.values())).age > self.token_lifetime:
            known.popitem(last=False)
        known[interaction.token] = interaction

    async def _handle(self, request):
        if request.path == "/":
            return await self.gateway.serve(request)
        try:
            raw = await request.content.read()
        except ConnectionError:  # the sender died halfway through its request
            return web.Response(status=400)
        method, path = request.method, request.path.removeprefix(API)
        entry = Request(method, path, None, time.monotonic())
        self.requests.append(entry)
        by_token = path.startswith(("/interactions/", "/webhooks/")) and path.count("/") >= 3
        interaction = self._interactions.get(path.split("/")[3]) if by_token else None
        if interaction:
            interaction.request_count += 1
        if self.latency:
            await asyncio.sleep(self.latency)
        apply = partial(self._apply, request, path, raw, by_token, interaction)
        fault = self.fault_for(method, path)
        response = await fault.strike(apply) if fault else apply()
        if response is None:
            if request.transport:
                request.transport.abort()
            return web.Response()
        entry.status = response.status
        return response

    def _apply(self, request, path, raw, by_token, interaction):
        try:
            if answer := oauth.answer(self, request, path, raw):
                return respond(answer)
            if not by_token:
                self._admit(request)
            endpoint, parts = endpoint_for(request.method, path)
            body, uploads = parse_body(request.headers.get("Content-Type", ""), raw)
            return respond(endpoint(Call(self, interaction, request.query, body, uploads), *parts))
        except Refusal as error:
            refusal = error
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            refusal = Refusal(50035, violation=f"unreadable body: {error!r}")
        if refusal.violation:
            self.violations.append(f"{request.method} {path}: {refusal.violation}")
        return refusal.response()

    def _admit(self, request):
        """Check the bot's token, and count the request against the global limit."""
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise Refusal(status=401)
        now = time.monotonic()
        if now >= self._window_ends:
            self._window_ends, self._window_requests = now + 1, 0
        self._window_requests += 1
        if self._window_requests > self.global_limit:
            self.rate_limited += 1
            raise Refusal(status=429, retry_after=self._window_ends - now, is_global=True)
