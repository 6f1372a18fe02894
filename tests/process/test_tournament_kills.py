from random import Random

from tests.support.process.crowd import Crowd
from tests.support.process.outages import Outages, hurried_bot
from tests.support.process.tournaments import TournamentPlayers, labels_of


async def test_a_kill_between_sending_and_recording_repeats_no_board_ping_or_news(discord, bot):
    bot.prelude, crowd = hurried_bot(), Crowd(discord, bot, Random(1))
    Outages(discord, bot, crowd.guild, crowd.rng)  # It sets the hurried bot's clock.
    at_board, at_ping, at_news = knockouts = [TournamentPlayers(crowd) for _ in range(3)]
    await bot.start()

    def hold_next_message(knockout):
        return discord.hold("POST", f"/channels/{knockout.channel.id}/*", after_applying=True)

    async def start(knockout):
        ann, *others = list(knockout.users.values())[:3]
        post = (await ann.slash(knockout.channel, "seabattle tournament", rules="grid")).message
        for user in (ann, *others):
            await user.click(post, "Join")
        await ann.click(post, "Start")

    async def resign_when_pinged(user, channel):
        await discord.until(lambda: any(user.id in one.pings for one in channel.messages))
        board = next(one for one in channel.messages if "Resign" in labels_of(one))
        return (await user.click(board, "Resign")).message

    ann, bob = at_news.users["ann"], at_news.users["bob"]
    await start(at_news)
    await bob.click(await resign_when_pinged(bob, at_news.channel), "Yes, resign")
    question = await resign_when_pinged(ann, at_news.channel)
    holds = [hold_next_message(one) for one in (at_news, at_board, at_ping, at_ping)]
    await ann.click(question, "Yes, resign")
    await start(at_board)
    await start(at_ping)
    for hold in holds:
        await hold.reached
        if hold is holds[2]:
            hold.release()  # The board goes through, and its ping is held.
    await bot.kill()

    await bot.start()
    await crowd.store.until(
        "posts", lambda rows: any(row.message_id for row in rows if row.kind == "tournament-news")
    )
    await crowd.store.until("games", lambda rows: not any(row.notice for row in rows))
    for knockout in (at_board, at_ping):
        _post, board, ping = knockout.channel.messages
        assert "to fire" in board.content
        assert len(ping.pings) == 2
    assert sum("<@" in one.content and "👑" in one.content for one in at_news.channel.messages) == 1
    assert len(await crowd.store.rows("games")) == len(knockouts) + 1
