"""The message that greets a new server."""

import discord

from tests.support.bot.seasons import TICK


async def test_a_new_server_is_welcomed_once_where_the_bot_may_post(world):
    guild = world.env.create_guild()
    closed = {guild.me: discord.PermissionOverwrite(send_messages=False)}
    guild.create_text_channel("rules", overwrites=closed)
    channel = guild.create_text_channel("general")
    await world.env.settle()
    for _ in range(2):
        with world.env._bot_scope():
            await world.bot.on_guild_join(world.bot.get_guild(guild.id))
        await world.pass_time(TICK)
    (welcome,) = world.public(channel)
    member = world.join("dee", guild, channel)
    assert "Play the computer" in (await member.click(welcome, "Play")).buttons
    assert "Manage Server" in (await member.click(welcome, "Post the daily here")).text
    answer = await world.manager(guild, channel).click(welcome, "Post the daily here")
    assert f"posted in {channel.mention}" in answer.text
