"""Guilds, roles, channels and threads, and what the bot may do in them."""

from discord import Permissions

from .wire import Refusal, snowflake, timestamp

EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    mention_everyone=True,
    use_application_commands=True,
).value
MEMBER = {"roles": [], "flags": 0, "joined_at": "2024-01-01T00:00:00+00:00"}


class Role:
    def __init__(self, role_id, name, mentionable=False, permissions=0):
        self.id, self.name, self.mention = role_id, name, f"<@&{role_id}>"
        self.mentionable, self.permissions = mentionable, permissions

    def payload(self):
        rights = {"mentionable": self.mentionable, "permissions": str(self.permissions)}
        return {"id": str(self.id), "name": self.name, **rights}


class Guild:
    """`install` is what the server has of the app: "bot", "commands" alone, or None."""

    def __init__(self, discord, shard, install="bot"):
        fresh = snowflake()
        self.id = fresh - (((fresh >> 22) - shard) % discord.shard_count << 22)
        self.discord, self.channels, self.roles = discord, [], []
        self.install, self.available = install, True
        self.default_role = Role(self.id, "@everyone", permissions=EVERYONE)

    @property
    def has_bot(self):
        return self.install == "bot"

    def set_available(self, available):
        """While it is not, its channels refuse the bot, and members can do nothing."""
        self.available = available
        if available:
            self.emit("GUILD_CREATE", self.payload() | {"unavailable": False})
        else:
            self.emit("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def emit(self, event, data):
        self.discord.gateway.dispatch(self, event, data)

    def add_channel(self):
        channel = Channel(self.discord, self, "general")
        self.emit("CHANNEL_CREATE", channel.payload())
        return channel

    def add_role(self, mentionable=True):
        role = Role(snowflake(), "sailors", mentionable)
        self.roles.append(role)
        self.emit("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def kick_bot(self):
        self.emit("GUILD_DELETE", {"id": str(self.id)})
        self.install = None

    def invite_bot(self, **more):
        self.install = "bot"
        self.emit("GUILD_CREATE", self.payload() | more)

    def payload(self):
        return {
            "id": str(self.id),
            "name": "Harbour",
            "owner_id": str(self.discord.owner.id),
            "member_count": 1,
            "members": [{"user": self.discord.bot.payload(), **MEMBER}],
            "roles": [role.payload() for role in (self.default_role, *self.roles)],
            "channels": [c.payload() for c in self.channels if not c.parent],
            "threads": [
                c.payload() for c in self.channels if c.parent and c.admits_bot and not c.archived
            ],
        }


class Channel:
    """A guild's text channel. With no guild: a `recipient`'s DM with the bot, or a group chat."""

    parent = None
    send_permission = "send_messages"
    silenced = ()
    """Members whose public answers Discord makes private, where the app is only theirs."""

    def __init__(self, discord, guild, name, recipient=None):
        self.id, self.discord, self.guild, self.name = snowflake(), discord, guild, name
        self.recipient, self.stored, self.deleted, self._denied = recipient, {}, False, 0
        discord.channels[self.id] = self
        if guild:
            guild.channels.append(self)

    @property
    def messages(self):
        return self.seen_by(None)

    @property
    def admits_bot(self):
        if self.guild:
            return self.guild.has_bot and self.guild.available
        return self.recipient is not None

    @property
    def has_app(self):
        """If not, the app is here only as a member's own."""
        return bool(self.guild.install if self.guild else self.recipient)

    def seen_by(self, user):
        return [message for message in self.stored.values() if message.viewer in (None, user)]

    @property
    def permissions(self):
        """The bot's permissions here. A thread has those of its channel."""
        granted = Permissions(EVERYONE & ~(self.parent or self)._denied)
        return granted if granted.view_channel else Permissions.none()

    def deny(self, *names):
        """Take permissions from the bot, by their names in discord.py."""
        self._overwrite(names, denied=True)

    def allow(self, *names):
        self._overwrite(names, denied=False)

    def _overwrite(self, names, denied):
        channel, bits = self.parent or self, Permissions(**dict.fromkeys(names, True)).value
        channel._denied = channel._denied | bits if denied else channel._denied & ~bits
        self.guild.emit("CHANNEL_UPDATE", channel.payload())

    def add_thread(self, *, private=False):
        thread = Thread(self, "battle", private)
        if not private:
            thread.add_bot()
        return thread

    def delete(self):
        for thread in [channel for channel in self.guild.channels if channel.parent is self]:
            thread.delete()
        self.deleted = True
        self.guild.channels.remove(self)
        del self.discord.channels[self.id]
        for message in self.stored.values():
            message.deleted = True
        self.stored.clear()
        self.guild.emit("THREAD_DELETE" if self.parent else "CHANNEL_DELETE", self.payload())

    def accept(self, message):
        """Refuse a message, new or edited, that cannot be written here now."""
        if self.deleted:
            raise Refusal(10003)

    def guild_field(self):
        return {"guild_id": str(self.guild.id)} if self.guild else {}

    def payload(self):
        if not (self.guild or self.recipient):
            return {"id": str(self.id), "type": 3, "name": self.name, "recipients": []}
        if not self.guild:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        bot = {"id": str(self.discord.bot.id), "type": 1, "allow": "0", "deny": str(self._denied)}
        own = {"id": str(self.id), "type": 0, "name": self.name, "position": 0}
        return {**own, **self.guild_field(), "permission_overwrites": [bot]}


class Thread(Channel):
    """Unless it is locked, an archived thread reopens on a new message or a user's action."""

    send_permission = "send_messages_in_threads"

    def __init__(self, parent, name, private=False):
        super().__init__(parent.discord, parent.guild, name)
        self.parent, self.archived, self.locked = parent, False, False
        self.private, self._has_bot = private, False

    @property
    def admits_bot(self):
        return self._has_bot and super().admits_bot

    def add_bot(self):
        self._has_bot = True
        self.guild.emit("THREAD_CREATE", self.payload() | {"newly_created": True})

    def archive(self, archived=True):
        self.archived = archived
        self.guild.emit("THREAD_UPDATE", self.payload())

    def lock(self):
        self.locked = True
        self.guild.emit("THREAD_UPDATE", self.payload())

    def wake(self):
        if self.archived and not self.locked:
            self.archive(False)

    def accept(self, message):
        super().accept(message)
        if message.ephemeral:
            return
        if self.locked:
            raise Refusal(160005)
        if self.archived and message.id in self.stored:
            raise Refusal(50083)
        self.wake()

    def payload(self):
        return {
            "id": str(self.id),
            "type": 12 if self.private else 11,
            "name": self.name,
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.owner.id),
            "message_count": len(self.stored),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(),
            },
        }
