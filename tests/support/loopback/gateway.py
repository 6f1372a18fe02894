"""The gateway: sessions by shard, and the replay of missed events on a resume."""

import asyncio
import contextlib
from collections import deque

import orjson
from aiohttp import WSMsgType, web

from .wire import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
REPLAY_LIMIT = 5000


class Session:
    def __init__(self, shard, intents, outbox):
        self.id, self.shard, self.intents, self.outbox = str(snowflake()), shard, intents, outbox
        self.sequence, self.recent = 0, deque(maxlen=REPLAY_LIMIT)

    def serves(self, guild, needs_bot=True):
        shard_id, count = self.shard
        if guild is None:
            return shard_id == 0
        return (guild.has_bot or not needs_bot) and (guild.id >> 22) % count == shard_id

    def send(self, event, data):
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self.discord, self.sessions, self._transports = discord, {}, set()

    def dispatch(self, guild, event, data, intent=0):
        for session in self.sessions.values():
            if (
                session.serves(guild, event != "INTERACTION_CREATE")
                and session.intents & intent == intent
            ):
                session.send(event, data)

    def drop(self):
        for session in self.sessions.values():
            session.outbox = None
        for transport in self._transports:
            transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox, session, transport = asyncio.Queue(), None, request.transport
        self._transports.add(transport)
        writer = asyncio.create_task(_write(socket, outbox))
        outbox.put_nowait(orjson.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                packet = orjson.loads(frame.data)
                op, data = packet["op"], packet["d"]
                if op == HEARTBEAT:
                    # Answered sooner than any network could, discord.py thinks that it is behind.
                    answer = orjson.dumps({"op": HEARTBEAT_ACK})
                    asyncio.get_running_loop().call_later(0.2, outbox.put_nowait, answer)
                elif op in (IDENTIFY, RESUME) and data["token"] != self.discord.token:
                    await socket.close(code=4004, message=b"Authentication failed.")
                elif op == IDENTIFY:
                    session = self._identify(data, outbox)
                elif op == RESUME:
                    session = self._resume(data, outbox)
                elif op == REQUEST_MEMBERS:
                    nobody = {"members": [], "chunk_index": 0, "chunk_count": 1}
                    session.send("GUILD_MEMBERS_CHUNK", data | nobody)
            if session and frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001):
                self.sessions.pop(session.id, None)
        finally:
            writer.cancel()
            self._transports.discard(transport)
            if session and session.outbox is outbox:
                session.outbox = None
        return socket

    def _identify(self, data, outbox):
        discord, session = self.discord, Session(data.get("shard", [0, 1]), data["intents"], outbox)
        discord.identifies += 1
        kept = {k: s for k, s in self.sessions.items() if s.outbox or s.shard != session.shard}
        self.sessions = kept | {session.id: session}
        guilds = [guild for guild in discord.guilds if session.serves(guild)]
        ready = {
            "v": 10,
            "user": discord.bot.payload(),
            "application": {"id": str(discord.bot.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "shard": session.shard,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.send("READY", ready)
        for guild in (one for one in guilds if one.available):
            session.send("GUILD_CREATE", guild.payload() | {"unavailable": False})
        return session

    def _resume(self, data, outbox):
        session = self.sessions.get(data["session_id"])
        if not session or (missed := session.sequence - data["seq"]) > len(session.recent):
            outbox.put_nowait(orjson.dumps({"op": INVALID_SESSION, "d": False}))
            return None
        self.discord.resumes += 1
        session.outbox = outbox
        for frame in list(session.recent)[len(session.recent) - missed :]:
            outbox.put_nowait(frame)
        session.send("RESUMED", {})
        return session


async def _write(socket, outbox):
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
