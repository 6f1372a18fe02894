import re

import pytest

from bot.features.standings.leaderboards import LINE_WIDTH, width_of
from seabattle import locales
from seabattle.engine import RuleSet
from seabattle.features.duel import ratings
from seabattle.features.duel.ratings import Duelist
from seabattle.features.standings.leaderboards import LEADERBOARD_QUEUE
from seabattle.members import names
from seabattle.servers import server_choices
from tests.support.bot.world import DAY


async def rate(world, user_id, name, rating):
    async with world.context.database.write() as connection:
        await names.remember(connection, world.guild.id, user_id, name)
        duelist = Duelist(20, 10, rating, 80, 0.06, world.env.now())
        await ratings.save_duelist(connection, world.guild.id, user_id, RuleSet.CLASSIC, duelist)


@pytest.mark.postgres_too
async def test_paging_always_shows_the_callers_place_and_pings_nobody(world):
    for number in range(1, 25):
        await rate(world, number, f"departed{number}", 2000 - number)
    await rate(world, world.ann.id, "ann", 1000)
    board = await world.ann.slash("leaderboard")
    assert "`1.` **departed1** · 1999 †\n" in board.text
    assert "`11.`" not in board.text
    assert "ann: place 25 of 25\n-# 1000" in board.text
    assert board.pings == []
    await world.ann.click(board, "Next")
    await world.ann.click(board, "Next")
    assert "`25.` **ann**" in board.text
    assert board.enabled == ["Previous"]
    copy = await world.bob.click(board, "Previous")
    assert copy.ephemeral
    assert "bob: not on this board" in copy.text
    assert "Page 3" in board.text


async def test_odd_names_stay_text_and_outlast_their_membership(world):
    for name in ("**x**", "@everyone", "<@1> \u202eevil", "سلام"):
        player = world.join("odd", nick=name)
        await player.win(await player.start(rules="grid"))
        world.guild.remove_member(player.actor)
    board = await world.ann.slash("leaderboard")
    for shown in (r"\*\*x\*\*", "@\u200beveryone", "\\<@\u200b1\\> evil", "\u2068سلام\u2069"):
        assert f"`1.` **{shown}** · Medium 🎯9" in board.text
    assert not any(message.pings or message._message.mention_everyone for message in world.public())


async def test_records_rank_the_harder_level_first_and_stay_in_their_server(world):
    await world.ann.win(await world.ann.start(rules="grid", level="easy"))
    for level in ("hard", "easy"):
        await world.bob.win(await world.bob.start(rules="grid", level=level), misses=1)
    board = await world.cat.slash("leaderboard", board="classic-ratings")
    await world.cat.select(board, "grid-records")
    assert "`1.` **bob** · Hard 🎯10" in board.text
    assert "`2.` **ann** · Easy" in board.text
    elsewhere = world.join(world.ann, *await world.server())
    assert "Nobody" in (await elsewhere.slash("leaderboard", board="grid-records")).text


@pytest.mark.postgres_too
async def test_opting_out_hides_a_member_from_others(world):
    await world.ann.win(await world.ann.start(rules="grid"))
    await world.ann.click(await world.ann.slash("settings"), "Leaderboards: turn off")
    assert "ann" not in (await world.bob.slash("leaderboard", board="grid-records")).text
    assert "private" in (await world.bob.summary(player=world.ann.actor)).text
    assert "won 1" in (await world.ann.summary()).text


async def test_the_ratings_count_rated_duels_alone(world):
    for winner, loser, rated in (
        (world.ann, world.bob, True),
        *[(world.bob, world.ann, False)] * 2,
    ):
        board, _, _ = await world.duel(rules="grid", rated=rated)
        await world.finish(board, winner, loser)
    assert "**ann** · 1662? †" in (await world.cat.slash("leaderboard")).text


async def test_an_idle_rating_grows_provisional(world):
    await rate(world, world.ann.id, "ann", 1700)
    assert "1700 †" in (await world.ann.slash("leaderboard")).text
    await world.pass_time(400 * DAY)
    assert "**ann** · 1700?" in (await world.ann.slash("leaderboard")).text
    assert "**1700?**" in (await world.ann.summary()).text


async def test_a_new_name_shows_as_soon_as_its_owner_looks(world):
    await rate(world, world.ann.id, "old name", 1700)
    board = await world.ann.slash("leaderboard")
    assert "`1.` **ann**" in board.text
    assert "old name" not in board.text


@pytest.mark.parametrize("options", [{}, {"season": "2026-01"}])
async def test_a_busy_server_is_refused_before_any_table_is_read(world, monkeypatch, options):
    monkeypatch.setattr(LEADERBOARD_QUEUE, "most", 0)
    monkeypatch.setattr(world.context.database, "read_slowly", None)
    answer = await world.ann.slash("leaderboard", **options)
    assert answer.ephemeral
    assert "busy" in answer.text


SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("nick", "shown"),
    [
        ("discord.gg/abcdef", "discord.\u200bgg/abcdef"),
        ("DISCORD.com/invite/x", "DISCORD.\u200bcom/invite/x"),
        ("\u3164", "Player"),
        ("\u2800\u200d\ufe0f", "Player"),
        (f"{SCOTLAND} Jo", f"{SCOTLAND} Jo"),
        ("Jo\U000e0067", "Jo"),
    ],
)
async def test_a_nickname_shows_as_plain_visible_text(world, nick, shown):
    assert f"**{shown}** vs" in (await world.join("odd", nick=nick).start(rules="grid")).text


async def test_a_row_fits_one_line_of_a_phone_whatever_the_name_or_language(world):
    for number, name in enumerate(("W" * 32, "海" * 32, "🙂" * 32), 1):
        await rate(world, number, name, 2000 - number)
    wordy = world.join("wordy", nick="Admiral of the Seven Seas, ret")
    await wordy.win(await wordy.start(rules="grid", level="expert"))
    await wordy.win(await wordy.slash("daily"))
    for code in locales.on_offer():
        await server_choices.change(world.context, world.guild.id, language=code)
        for board in ("classic-ratings", "grid-records", "today", "month", "streaks"):
            shown = (await world.ann.slash("leaderboard", board=board)).content.splitlines()
            rows = [re.sub("[`*]", "", one) for one in shown if one.startswith("`")]
            assert rows
            assert max(map(width_of, rows)) <= LINE_WIDTH == 32, rows
