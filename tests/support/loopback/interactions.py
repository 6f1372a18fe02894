"""An interaction's life: its event, its one callback, and the use of its token afterwards."""

import asyncio
import time
from typing import NamedTuple

from .limits import check_choices, check_modal
from .messages import EPHEMERAL, Message
from .places import MEMBER
from .wire import Refusal, require, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = range(4, 10)
LAUNCH = 12
CALLBACKS = {
    COMMAND: {REPLY, DEFER_REPLY, MODAL},
    COMPONENT: {REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, MODAL, LAUNCH},
    AUTOCOMPLETE: {CHOICES},
    SUBMIT: {REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE},
}
GUEST_FOLLOW_UPS = 5
EMBEDDED = 1 << 17  # The application's flag for having Activities.


class Modal(NamedTuple):
    custom_id: str
    title: str
    input_ids: list[str]
    components: list[dict]


class Interaction:
    """Dispatched when made. Awaiting it waits, past any defer, for a message, modal or choices."""

    def __init__(self, user, channel, kind, data, source=None):
        self.id, self.user, self.channel, self.type = snowflake(), user, channel, kind
        self.discord, self.token = user.discord, f"token{self.id}"
        # The live message, so that a clicked snapshot and its files are not kept alive.
        self.source, self._original_id = source and channel.stored.get(source.id, source), None
        self.callback_type = self.ack_seconds = self.answer_seconds = None
        self.messages, self.modal, self.choices, self.request_count = [], None, None, 0
        self._acknowledged, self._answered = asyncio.Event(), asyncio.Event()
        self._event = self._payload(data, source)
        self._follow_ups = 0
        self._created = time.monotonic()
        self.discord.remember(self)
        if channel.parent:
            channel.wake()
        self.redeliver()

    def redeliver(self):
        if (guild := self.channel.guild) is None or guild.available:
            self.discord.gateway.dispatch(guild, "INTERACTION_CREATE", self._event)

    @property
    def age(self):
        return time.monotonic() - self._created

    @property
    def deferred(self):
        return self.callback_type in (DEFER_REPLY, DEFER_UPDATE, LAUNCH)

    @property
    def message(self):
        return self.messages[-1] if self.messages else None

    def __await__(self):
        return self.answered().__await__()

    async def answered(self, timeout=30):
        return await self._wait(self._answered, "answered", timeout)

    async def acknowledged(self, timeout=30):
        return await self._wait(self._acknowledged, "acknowledged", timeout)

    async def _wait(self, event, what, timeout):
        try:
            async with asyncio.timeout(timeout):
                await event.wait()
        except TimeoutError:
            detail = f"{self._event['data']}; violations: {self.discord.violations}"
            raise TimeoutError(f"not {what} in {timeout} s: {detail}") from None
        return self

    def callback(self, body, uploads):
        if self.callback_type:
            raise Refusal(40060)
        if (age := self.age) > self.discord.deadline:
            raise Refusal(10062)
        kind, data, message = body["type"], body.get("data") or {}, None
        require(kind in CALLBACKS[self.type], f"callback {kind} to interaction type {self.type}")
        if kind == REPLY:
            message = self._draft(data).send(data, uploads, ["users"])
        elif kind == DEFER_REPLY:
            message = self._draft(data)
            self.channel.accept(message)
            message.loading, self.channel.stored[message.id] = True, message
        elif kind in (UPDATE, DEFER_UPDATE):
            require(self.source, f"callback {kind} to a modal that no message opened")
            if kind == UPDATE:
                message = self._stored(self.source.id).edit(data, uploads)
        elif kind == LAUNCH:
            if not self.discord.portal.get("flags", 0) & EMBEDDED:
                raise Refusal(50234, 400)
        elif kind == CHOICES:
            check_choices(data["choices"])
            self.choices = data["choices"]
        else:
            check_modal(data)
            ids = [label["component"]["custom_id"] for label in data["components"]]
            self.modal = Modal(data["custom_id"], data["title"], ids, data["components"])
        self.callback_type, self.ack_seconds = kind, age
        original = message or self.source
        self._original_id = original and original.id
        self._acknowledged.set()
        if not self.deferred:
            self._answer(message)
        about, resource = {"id": str(self.id), "type": self.type}, {"type": kind}
        if kind == LAUNCH:
            about["activity_instance_id"] = instance = f"i-{self.channel.id}"
            resource["activity_instance"] = {"id": instance}
        if message:
            about["response_message_id"] = str(message.id)
            about["response_message_loading"] = message.loading
            about["response_message_ephemeral"] = message.ephemeral
            resource["message"] = message.payload()
        return {"interaction": about, "resource": resource}

    def follow_up(self, body, uploads):
        original = self.channel.stored.get(self._original_id)
        if not (original and original.loading):
            self._follow_ups += 1
            if self._follow_ups > GUEST_FOLLOW_UPS and not self.channel.has_app:
                raise Refusal(40094, 400)
            return self._answer(self._draft(body).send(body, uploads, ["users"]))
        if (body.get("flags") or 0) & EPHEMERAL and not original.ephemeral:
            self.discord.violations.append("an ephemeral follow-up filled in a public defer")
        return self._answer(original.edit(body, uploads))

    def edit(self, reference, body, uploads):
        return self._answer(self.find(reference).edit(body, uploads))

    def find(self, reference):
        """A message that this token reaches: the original, or one of its own follow-ups."""
        message = self._stored(self._original_id if reference == "@original" else int(reference))
        if message.id != self._original_id and message.interaction_id != self.id:
            raise Refusal(10008)
        return message

    def _stored(self, message_id):
        if message_id not in self.channel.stored:
            raise Refusal(10003 if self.channel.deleted else 10008)
        return self.channel.stored[message_id]

    def _draft(self, body):
        private = (body.get("flags") or 0) & EPHEMERAL or self.user in self.channel.silenced
        return Message(self.channel, self.user if private else None, self)

    def _answer(self, message):
        if message and message not in self.messages:
            self.messages.append(message)
        if not self._answered.is_set():
            self.answer_seconds = self.age
            self._answered.set()
        return message

    def origin(self):
        """The fields that mark a message as made by this interaction."""
        app = str(self.discord.bot.id)
        metadata = {"id": str(self.id), "type": self.type, "user": self.user.payload()}
        return {"webhook_id": app, "application_id": app, "interaction_metadata": metadata}

    def _installers(self):
        """A tap on someone else's message names that message's owner, not whoever tapped."""
        guild = self.channel.guild
        if self.channel.has_app:
            return {"0": str(guild.id if guild else 0)}
        return {"1": str(self.source.owner_id if self.source else self.user.id)}

    def _payload(self, data, source):
        channel, user = self.channel, self.user
        event = {
            "id": str(self.id),
            "application_id": str(self.discord.bot.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": 10 << 20,
            "locale": "en-US",
            "context": 0 if channel.guild else 1 if channel.recipient else 2,
            "authorizing_integration_owners": self._installers(),
        }
        if source:
            event["message"] = source.payload()
        if not channel.guild:
            return event | {"user": user.payload()}
        member = {"user": user.payload(), "permissions": str(user.permissions), **MEMBER}
        return event | {"member": member, "guild_locale": "en-US", **channel.guild_field()}
