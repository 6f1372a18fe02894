"""Messages: how they are written and edited, and whom they ping."""

import copy
import re
import time
from typing import NamedTuple

from .limits import BUTTON, SELECT, check_message
from .wire import require, snowflake, timestamp

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 9, 1 << 12


class File(NamedTuple):
    name: str
    bytes: bytes
    alt: str | None


class Button(NamedTuple):
    label: str | None
    custom_id: str | None
    disabled: bool
    style: int
    url: str | None


class Message:
    """A message of the bot's. `pings` holds the ids of users and roles, and "everyone".

    A deferred reply is `loading` until it is filled in, which counts among its `edits`.
    """

    def __init__(self, channel, viewer=None, interaction=None):
        self.id, self.channel, self.viewer = snowflake(), channel, viewer
        self.content, self.embeds, self.rows, self._files = "", [], [], {}
        self.pings, self.edits = set(), 0
        self.deleted = self.loading = False
        self.nonce, self.created = None, time.monotonic()
        self.interaction_id = interaction and interaction.id
        self.owner_id = interaction and interaction.user.id
        self._origin = interaction.origin() if interaction else {}
        self._timestamp, self._edited = timestamp(), None

    def __repr__(self):
        return f"<Message {self.content!r} {[button.label for button in self.buttons]}>"

    @property
    def ephemeral(self):
        return self.viewer is not None

    @property
    def files(self):
        return list(self._files.values())

    @property
    def buttons(self):
        return [
            Button(
                b.get("label"),
                b.get("custom_id"),
                b.get("disabled", False),
                b["style"],
                b.get("url"),
            )
            for b in self._components(BUTTON)
        ]

    @property
    def selects(self):
        return self._components(SELECT)

    def _components(self, kind):
        return [item for row in self.rows for item in row["components"] if item["type"] == kind]

    def button(self, label):
        for button in self.buttons:
            if button.label == label:
                return button
        raise LookupError(f"no button {label!r} on {self}")

    def snapshot(self):
        """A copy that later edits leave alone, since they replace fields and never mutate them."""
        return copy.copy(self)

    def delete(self):
        self.deleted, self._files = True, {}
        channel = self.channel
        del channel.stored[self.id]
        if not self.ephemeral:
            event = {"id": str(self.id), "channel_id": str(channel.id), **channel.guild_field()}
            intent = GUILD_MESSAGES if channel.guild else DIRECT_MESSAGES
            channel.discord.gateway.dispatch(channel.guild, "MESSAGE_DELETE", event, intent)

    def send(self, body, uploads, pings_by_default):
        listed = body.get("attachments") or []
        unlisted = uploads.keys() - {int(entry["id"]) for entry in listed}
        self._write(body | {"attachments": listed + [{"id": n} for n in unlisted]}, uploads)
        self.pings = self._pinged(body.get("allowed_mentions"), pings_by_default)
        self.channel.stored[self.id] = self
        return self

    def edit(self, body, uploads):
        self._write(body, uploads)
        self.edits, self.loading, self._edited = self.edits + 1, False, timestamp()
        return self

    def _write(self, body, uploads):
        require(not (body.get("flags") or 0) & COMPONENTS_V2, "only the classic layout is served")
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        rows = body.get("components", self.rows) or []
        files = {}
        for entry in body.get("attachments", [{"id": n} for n in (*self._files, *uploads)]) or []:
            key = int(entry["id"])
            if key in uploads:
                name, data = uploads[key]
                name = entry.get("filename", name)
                files[snowflake()] = File(name, data, entry.get("description"))
            else:
                require(key in self._files, f"attachment {key} is not on the message")
                files[key] = self._files[key]
        check_message(content, embeds, files.values(), rows)
        self.channel.accept(self)
        self.content, self.embeds, self.rows, self._files = content, embeds, rows, files

    def _pinged(self, allowed, by_default):
        allowed = {"parse": by_default} if allowed is None else allowed
        parse, guild = allowed.get("parse") or [], self.channel.guild

        def mentioned(kind, pattern):
            ids = {int(found) for found in re.findall(pattern, self.content)}
            return ids if kind in parse else ids & set(map(int, allowed.get(kind) or []))

        pings = mentioned("users", r"<@!?(\d+)>")
        if only := self.viewer or self.channel.recipient:
            return pings & {only.id}
        if not guild:
            return pings
        loud = self.channel.permissions.mention_everyone
        roles = {role.id for role in guild.roles if loud or role.mentionable}
        pings |= mentioned("roles", r"<@&(\d+)>") & roles
        if loud and "everyone" in parse and re.search("@everyone|@here", self.content):
            pings.add("everyone")
        return pings

    def payload(self):
        discord = self.channel.discord
        attachments = []
        for key, file in self._files.items():
            url = f"{discord.api_base}/attachments/{key}/{file.name}"
            about = {"filename": file.name, "size": len(file.bytes), "description": file.alt}
            attachments.append({"id": str(key), "url": url, "proxy_url": url, **about})
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": discord.bot.payload(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.rows,
            "attachments": attachments,
            "flags": EPHEMERAL * self.ephemeral | LOADING * self.loading,
            "timestamp": self._timestamp,
            "edited_timestamp": self._edited,
            "mentions": [],
            "mention_roles": [],
            **self._origin,
        }
