"""Slash commands: stored as Discord stores them, and invoked as its client invokes them."""

from .limits import check_command, sized
from .places import MEMBER
from .wire import Refusal, require, snowflake

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, NUMBER = (*range(1, 9), 10)
SLASH, ENTRY_POINT = 1, 4
USER_INSTALL, OTHERS_CHATS = 1, 2
PLAIN_TYPES = {STRING: str, INTEGER: int, BOOLEAN: bool, NUMBER: (int, float)}


def register(discord, guild_id, commands):
    """Overwrite the global commands, or one guild's. A command keeps its id by its name."""
    ids = {command["name"]: command["id"] for command in discord.registered.get(guild_id, [])}
    stored = []
    entry_points = [
        one for one in discord.registered.get(guild_id, []) if one["type"] == ENTRY_POINT
    ]
    if entry_points and not any(one.get("type") == ENTRY_POINT for one in commands):
        raise Refusal(50240, 400)
    for command in commands:
        if command.get("type", SLASH) == SLASH:
            check_command(command)
        else:  # A context menu's name is free text, and it has no description.
            sized("menu name", command["name"], 1, 32)
        if USER_INSTALL in (command.get("integration_types") or ()):
            allowed = discord.portal.get("integration_types_config", {})
            require(str(USER_INSTALL) in allowed, "the application allows no user installs")
        filled = {"type": SLASH, "description": "", "nsfw": False, **_trimmed(command)}
        needs = command.get("default_member_permissions")
        filled["default_member_permissions"] = None if needs is None else str(needs)
        filled["id"] = ids.get(command["name"]) or str(snowflake())
        filled |= {"application_id": str(discord.bot.id), "version": str(snowflake())}
        if guild_id:
            filled["guild_id"] = str(guild_id)
        else:
            filled = {"contexts": None, "integration_types": [0], **filled}
            filled["dm_permission"] = command.get("dm_permission") is not False
        stored.append(filled)
    discord.registered[guild_id] = stored
    return stored


def _trimmed(node):
    """Discord leaves out whatever is null, false or empty."""
    kept = {k: v for k, v in node.items() if v is not False and v not in (None, [], {})}
    if "options" in kept:
        kept["options"] = [_trimmed(option) for option in kept["options"]]
    return kept


def _named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"{name!r} is not among the registered {[node['name'] for node in nodes]}")


def invocation(user, channel, name, values, focused=None):
    """The `data` of a command interaction. What Discord's client would not send is an error."""
    discord, (root, *path) = channel.discord, name.split()
    local = discord.registered.get(channel.guild.id, []) if channel.guild else []
    node = _named(local + discord.commands, root)
    if not channel.has_app:
        is_allowed = channel.guild or OTHERS_CHATS in (node.get("contexts") or ())
        if not (user.has_installed and is_allowed and USER_INSTALL in node["integration_types"]):
            raise LookupError(f"{user.name} has no /{root} here")
    data = level = {key: node[key] for key in ("id", "name", "type", "guild_id") if key in node}
    for step in path:
        node = _named(node.get("options", []), step)
        level["options"] = [{"name": step, "type": node["type"]}]
        level = level["options"][0]
    declared, resolved, level["options"] = node.get("options", []), {}, []
    for option in declared:
        missing = option.get("required") and option["name"] not in values and not focused
        if missing or option["type"] in (SUBCOMMAND, GROUP):
            raise ValueError(f"/{name} is incomplete without {option['name']}")
    for key, value in values.items():
        option = _named(declared, key)
        kind, choices = option["type"], [choice["value"] for choice in option.get("choices", [])]
        if kind not in PLAIN_TYPES:
            value = _resolve(kind, value, user, channel, resolved)
        elif key == focused:
            if not option.get("autocomplete"):
                raise ValueError(f"{key} has no autocomplete")
        elif not isinstance(value, PLAIN_TYPES[kind]) or (choices and value not in choices):
            raise ValueError(f"{key} cannot be {value!r}")
        focus = {"focused": True} if key == focused else {}
        level["options"].append({"name": key, "type": kind, "value": value, **focus})
    return data | {"resolved": resolved} if resolved else data


def _resolve(kind, target, user, channel, resolved):
    key, payload = str(target.id), target.payload()
    if kind == CHANNEL:
        payload["permissions"] = str(user.permissions)
        payload["app_permissions"] = str(target.permissions.value)
    if kind == USER and channel.guild:
        resolved.setdefault("members", {})[key] = {**MEMBER, "permissions": str(target.permissions)}
    resolved.setdefault({USER: "users", CHANNEL: "channels", ROLE: "roles"}[kind], {})[key] = (
        payload
    )
    return key
