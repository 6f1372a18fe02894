"""The REST endpoints. Each takes a `Call` and the parts of its path, and returns JSON or None."""

import re
import time
from typing import NamedTuple

from tests.support.loopback.places import MEMBER

from . import commands
from .limits import sized
from .messages import Message
from .wire import Refusal, require

ROUTES = []


class Call(NamedTuple):
    discord: object
    interaction: object  # the one whose token is in the path
    query: dict
    body: dict
    uploads: dict


def route(method, pattern):
    def add(endpoint):
        ROUTES.append((method, re.compile(pattern), endpoint))
        return endpoint

    return add


def endpoint_for(method, path):
    for wanted, pattern, endpoint in ROUTES:
        if wanted == method and (match := pattern.fullmatch(path)):
            return endpoint, match.groups()
    raise Refusal(status=404, violation="no such endpoint")


@route("POST", r"/interactions/(\d+)/\w+/callback")
def callback(call, interaction_id):
    if not call.interaction or call.interaction.id != int(interaction_id):
        raise Refusal(10062)
    result = call.interaction.callback(call.body, call.uploads)
    return result if call.query.get("with_response") in ("1", "true") else None


def _webhook(call):
    if not call.interaction or call.interaction.age > call.discord.token_lifetime:
        raise Refusal(50027)
    if not call.interaction.callback_type:
        raise Refusal(10015)
    return call.interaction


@route("POST", r"/webhooks/\d+/\w+")
def follow_up(call):
    return _webhook(call).follow_up(call.body, call.uploads).payload()


@route("GET", r"/webhooks/\d+/\w+/messages/(@original|\d+)")
def get_response(call, reference):
    return _webhook(call).find(reference).payload()


@route("PATCH", r"/webhooks/\d+/\w+/messages/(@original|\d+)")
def edit_response(call, reference):
    return _webhook(call).edit(reference, call.body, call.uploads).payload()


@route("DELETE", r"/webhooks/\d+/\w+/messages/(@original|\d+)")
def delete_response(call, reference):
    _webhook(call).find(reference).delete()


def _channel(call, channel_id):
    channel = call.discord.channels.get(int(channel_id))
    if not channel:
        raise Refusal(10003)
    if not (channel.permissions.view_channel and channel.admits_bot):
        raise Refusal(50001)
    if call.uploads and not channel.permissions.attach_files:
        raise Refusal(50013)
    return channel


def _message(call, channel_id, message_id):
    message = _channel(call, channel_id).stored.get(int(message_id))
    if not message or message.ephemeral:
        raise Refusal(10008)
    return message


@route("GET", r"/channels/(\d+)")
def get_channel(call, channel_id):
    return _channel(call, channel_id).payload()


@route("POST", r"/channels/(\d+)/messages")
def create_message(call, channel_id):
    channel, nonce = _channel(call, channel_id), call.body.get("nonce")
    if not getattr(channel.permissions, channel.send_permission):
        raise Refusal(50013)
    sized("nonce", str(nonce), 0, 25)
    if nonce is not None and call.body.get("enforce_nonce"):
        since = time.monotonic() - call.discord.nonce_lifetime
        for earlier in channel.stored.values():
            if earlier.nonce == nonce and earlier.created > since:
                return earlier.payload() | {"nonce": nonce}
    message = Message(channel).send(call.body, call.uploads, ["users", "roles", "everyone"])
    message.nonce = nonce
    return message.payload() | {"nonce": nonce}


@route("POST", r"/channels/(\d+)/typing")
def typing(call, channel_id):
    _channel(call, channel_id)


@route("GET", r"/channels/(\d+)/messages/(\d+)")
def get_message(call, channel_id, message_id):
    if not _channel(call, channel_id).permissions.read_message_history:
        raise Refusal(50001)
    return _message(call, channel_id, message_id).payload()


@route("PATCH", r"/channels/(\d+)/messages/(\d+)")
def edit_message(call, channel_id, message_id):
    return _message(call, channel_id, message_id).edit(call.body, call.uploads).payload()


@route("DELETE", r"/channels/(\d+)/messages/(\d+)")
def delete_message(call, channel_id, message_id):
    _message(call, channel_id, message_id).delete()


@route("GET", r"/channels/(\d+)/messages")
def history(call, channel_id):
    channel, query = _channel(call, channel_id), call.query
    limit = int(query.get("limit", 50))
    require(1 <= limit <= 100, f"history limit of {limit}")
    if not channel.permissions.read_message_history:
        return []
    after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
    found = [message for message in channel.messages if after < message.id < before]
    page = found[:limit] if "after" in query else found[-limit:]
    return [message.payload() for message in reversed(page)]


@route("GET", r"/guilds/(\d+)/members/(\d+)")
def get_member(call, guild_id, user_id):
    """Every user counts as a member of every server."""
    _scope(call, guild_id)
    return {"user": call.discord.owner.payload() | {"id": user_id}, **MEMBER}


def _scope(call, guild_id):
    if guild_id and not any(g.id == int(guild_id) and g.has_bot for g in call.discord.guilds):
        raise Refusal(50001)
    return guild_id and int(guild_id)


@route("GET", r"/applications/\d+(?:/guilds/(\d+))?/commands")
def get_commands(call, guild_id):
    found = call.discord.registered.get(_scope(call, guild_id), [])
    if call.query.get("with_localizations"):
        return found
    return [{key: one[key] for key in one if not key.endswith("_localizations")} for one in found]


@route("PUT", r"/applications/\d+(?:/guilds/(\d+))?/commands")
def put_commands(call, guild_id):
    return commands.register(call.discord, _scope(call, guild_id), call.body)


@route("GET", r"/applications/\d+/activity-instances/([\w-]+)")
def activity_instance(call, instance):
    if instance not in call.discord.activities:
        raise Refusal(status=404)
    channel, users = call.discord.activities[instance]
    location = {"kind": "gc", "channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
    return {"instance_id": instance, "location": location, "users": [str(one.id) for one in users]}


@route("GET", "/users/@me")
def current_user(call):
    return call.discord.bot.payload()


@route("GET", "/oauth2/applications/@me")
def application(call):
    return {
        "id": str(call.discord.bot.id),
        "name": call.discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": call.discord.owner.payload(),
        "verify_key": "",
        "flags": 0,
        **call.discord.portal,
    }


@route("GET", "/gateway/bot")
def gateway(call):
    discord = call.discord
    left = 1000 - discord.identifies
    limit = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shard_count, "session_start_limit": limit}
