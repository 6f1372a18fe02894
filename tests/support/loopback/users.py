"""People, and what they can do in a Discord client."""

from functools import cached_property

from discord import Permissions

from tests.support.loopback.messages import Message
from tests.support.loopback.places import MEMBER

from .commands import invocation
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interaction
from .limits import BUTTON, LABEL, SELECT, TEXT_INPUT
from .places import EVERYONE, Channel
from .wire import snowflake


class User:
    def __init__(self, discord, name, admin=False, bot=False):
        self.id, self.discord, self.name, self.bot = snowflake(), discord, name, bot
        self.mention, self.has_installed = f"<@{self.id}>", False
        self.permissions = EVERYONE | Permissions(manage_guild=admin).value

    @cached_property
    def dm(self):
        return Channel(self.discord, None, self.name, recipient=self)

    def slash(self, channel, command, /, **options):
        """Run a command. Its default permissions are not applied, as a server may override them."""
        return Interaction(self, channel, COMMAND, invocation(self, channel, command, options))

    def say(self, channel, text):
        """Write in a server's channel, as for another bot's prefix command. It is not stored."""
        event = Message(channel).payload() | {"author": self.payload(), "content": text}
        channel.guild.emit("MESSAGE_CREATE", event | channel.guild_field() | {"member": MEMBER})

    def autocomplete(self, channel, command, /, **options):
        """Type in the last of the options given."""
        data = invocation(self, channel, command, options, focused=list(options)[-1])
        return Interaction(self, channel, AUTOCOMPLETE, data)

    def click(self, message, label=None, *, custom_id=None):
        """Press an enabled button by its label, or send any `custom_id` from that message."""
        if custom_id is None:
            button = message.button(label)
            if button.disabled:
                raise ValueError(f"{label!r} is disabled on {message}")
            custom_id = button.custom_id
        return self.use(message, {"component_type": BUTTON, "custom_id": custom_id})

    def select(self, message, *choices, index=0):
        """Choose options, by label or by value, in the message's select number `index`."""
        select = message.selects[index]
        if select.get("disabled"):
            raise ValueError(f"the select is disabled on {message}")
        known = {o[key]: o["value"] for key in ("label", "value") for o in select["options"]}
        data = {"custom_id": select["custom_id"], "values": [known[choice] for choice in choices]}
        return self.use(message, {"component_type": SELECT, **data})

    def submit(self, opener, *texts):
        """Fill in the modal that answered `opener`, one text for each of its inputs."""
        fields = [
            {"type": LABEL, "component": {"type": TEXT_INPUT, "custom_id": key, "value": text}}
            for key, text in zip(opener.modal.input_ids, texts, strict=True)
        ]
        data = {"custom_id": opener.modal.custom_id, "components": fields}
        return Interaction(self, opener.channel, SUBMIT, data, opener.source)

    def use(self, message, data):
        """Send any component's data from a message."""
        if message.viewer not in (None, self):
            raise ValueError(f"{self.name} cannot see {message}")
        return Interaction(self, message.channel, COMPONENT, data, message)

    def payload(self):
        names = {"username": self.name, "global_name": None, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.bot, **names}
