"""Open hunts at the worst moments for a crash, and where Discord keeps a post private."""

from tests.support.process.hunts import JOIN
from tests.support.process.playing import Store


async def test_a_crash_repeats_no_post_and_loses_no_fleet(discord, bot):
    discord.portal["integration_types_config"] = {"0": {}, "1": {}}
    channel, chat, store = discord.add_guild().add_channel(), discord.add_group_chat(), Store(bot)
    ann, bob = discord.add_user("ann"), discord.add_user("bob")
    ann.has_installed = True
    await bot.start()
    panel = (await ann.slash(channel, "seabattle hunt", own_fleet=True)).message

    channel.silenced = [ann]
    kept_private = (await ann.click(panel, "Start battle")).message
    await discord.until(lambda: "your fleet is kept" in kept_private.content)
    assert await store.rows("events") == []
    channel.silenced = []

    panel = (await ann.slash(channel, "seabattle hunt", own_fleet=True)).message
    for act in (
        lambda: ann.click(panel, "Start battle"),
        lambda: ann.slash(chat, "seabattle hunt"),
    ):
        held = discord.hold("POST", "/interactions/*", after_applying=True)
        act()
        await held.reached
    await bot.kill()
    assert [row.message_id for row in await store.rows("posts")] == [None, None]

    await bot.start()
    await ann.click(panel, "Start battle")
    assert "the hunt is posted" in panel.content
    (post,), (chat_post,) = (
        [one for one in place.messages if not one.ephemeral] for place in (channel, chat)
    )
    await bob.click(chat_post, JOIN)
    await store.until("event_members", lambda rows: any(row.game_id for row in rows))
    assert {row.message_id for row in await store.rows("posts")} == {post.id, chat_post.id}
