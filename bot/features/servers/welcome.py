"""The one short message that a server gets when the bot is added to it."""

import discord

from seabattle.language import _
from seabattle.locales import in_language
from seabattle.model import Place
from seabattle.model.posts import PostKey
from seabattle.posts import posting

from ...delivery import permissions
from ...delivery.channels import permissions_in
from ...interactions.actions import action
from ...interactions.app import App
from ...interactions.commands import handler_of
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import shortcut_row
from ...screens.screen import Button, Screen
from ...words.offers import Shortcut
from ...words.terms import lines
from ..daily.scheduling import schedule_command
from ..posts import Announcer

WELCOME_POST = "welcome"


async def welcome(app: App, guild: discord.Guild) -> None:
    """Post the welcome in the server's system channel, or else the first where the bot may."""
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        held = permissions_in(channel)
        if held is not None and not permissions.blocking(held, channel):
            key = PostKey(WELCOME_POST, 0, guild.id)
            await posting.announce(app.context, key, Place(guild.id, channel.id))
            return


@action("post-daily-here")
async def post_daily_here(request: Request, control: Control) -> None:
    await handler_of(schedule_command, channel=request.place.channel_id)(request)


class WelcomePoster(Announcer, kind=WELCOME_POST):
    async def draw(self) -> Screen:
        guild = self.app.client.get_guild(self.key.guild_id)
        chosen = await self.server_language()
        with in_language(chosen or (guild.preferred_locale.value if guild else None)):
            text = lines(
                _("### ⚓ Sea Battle"),
                _("Sink a fleet: the computer's, a friend's, or today's. `/seabattle play`"),
            )
            daily = Button(_("Post the daily here"), self.marker())
            return Screen(text, [[*shortcut_row(Shortcut.PLAY), daily]])

    def marker(self) -> Control:
        return Control("post-daily-here")
