"""User installs, through a Discord that refuses every channel request where the bot is not."""

import pytest

from tests.support.process.playing import Store, control_of, duel, fire


async def test_user_installs_are_offered_only_if_the_application_allows_them(discord, bot):
    await bot.start()
    (ann := discord.add_user("ann")).has_installed = True
    with pytest.raises(LookupError):
        ann.slash(discord.add_group_chat(), "seabattle new")
    assert "to your account" not in (await ann.slash(ann.dm, "seabattle help")).message.content
    await bot.stop()

    discord.portal["integration_types_config"] = {"0": {}, "1": {}}
    await bot.start()
    installs = {one["name"]: one["integration_types"] for one in discord.commands}
    assert installs == {
        "seabattle": [0, 1],
        "Challenge to Sea Battle": [0, 1],
        "seabattle-admin": [0],
    }
    assert "to your account" in (await ann.slash(ann.dm, "seabattle help")).message.content


async def test_duels_need_one_install_and_no_channel_request(discord, bot):
    discord.portal["integration_types_config"] = {"0": {}, "1": {}}
    await bot.start()
    ann, bob = discord.add_user("ann"), discord.add_user("bob")
    ann.has_installed = True
    for channel in (discord.add_group_chat(), discord.add_guild(install=None).add_channel()):
        board, first, second = await duel(ann, bob, channel, pace="daily")
        await fire(first, board)
        await Store(bot).hurry("games", "call_at")
        await discord.until(lambda: len(channel.messages) == 2)  # noqa: B023
        assert channel.messages[-1].pings == {second.id}
        board = (await second.click(channel.messages[-1], "Play")).message
        await fire(second, board)
        question = (await bob.click(board, "Resign")).message
        await bob.click(question, "Yes, resign")
        await discord.until(lambda: "ann wins" in board.content)  # noqa: B023
    assert [one.path for one in discord.requests if one.path.startswith("/channels")] == []


async def test_a_board_that_discord_makes_private_says_why_and_loses_nothing(discord, bot):
    discord.portal["integration_types_config"] = {"0": {}, "1": {}}
    await bot.start()
    channel, store = discord.add_guild(install=None).add_channel(), Store(bot)
    ann, bob = discord.add_user("ann"), discord.add_user("bob")
    ann.has_installed = True
    board, first, _ = await duel(ann, bob, channel)
    channel.silenced = [ann]

    async def explained(command, **options):
        shown = (await ann.slash(channel, f"seabattle {command}", **options)).message
        await discord.until(lambda: "Use External Apps" in shown.content)
        assert shown.ephemeral
        return shown

    (picture,) = board.files
    assert str(board.id) in (await explained("board")).content
    await discord.until(lambda: board.files[0] is not picture)  # It is redrawn where it stands.
    await fire(first, board)
    assert (await store.match(control_of(board).subject)).message_id == board.id

    assert "called off" in (await explained("challenge")).content
    solo = await explained("new", rules="grid")
    await fire(ann, solo)
    assert "🔵 " in solo.content.splitlines()[1]
    assert channel.messages == [board]


async def test_a_ping_that_discord_makes_private_is_no_ping_and_never_the_board(discord, bot):
    discord.portal["integration_types_config"] = {"0": {}, "1": {}}
    await bot.start()
    channel, store = discord.add_guild(install=None).add_channel(), Store(bot)
    ann, bob = discord.add_user("ann"), discord.add_user("bob")
    ann.has_installed = True
    board, first, second = await duel(ann, bob, channel, pace="daily")
    await store.until("games", lambda rows: not rows[0].notice)
    channel.silenced = [first]
    await fire(first, board)
    await store.hurry("games", "call_at")
    await store.until("games", lambda rows: rows[0].called_step == 1 and not rows[0].notice)
    assert not (await store.rows("games"))[0].ping_id
    await discord.until(lambda: channel.seen_by(first) == [board])
    private = (await first.click(board, "My fleet")).message
    await store.run(f"UPDATE games SET ping_id = {private.id}")
    await first.click(private, custom_id=f"sb:play:{control_of(board).subject}:0:")
    (public,) = channel.messages
    assert control_of((await fire(second, public)).message).version == 2
