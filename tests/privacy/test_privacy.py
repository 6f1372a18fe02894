import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from seabattle.privacy import exports
from tests.support.bot.world import DAY, HOUR
from tests.support.databases import tables_holding


async def play_everything(world):
    ann = world.ann
    await ann.click(await ann.slash("settings"), "Pings: turn off")
    await ann.win(await ann.start(rules="grid"))
    await ann.win(await ann.slash("daily"))
    await ann.slash("pass-and-play")
    board, _, _ = await world.duel(world.bob, ann, rules="grid")
    await world.finish(board, world.bob, ann)
    return board


async def test_a_member_gets_all_their_data_and_nobody_elses(world):
    await play_everything(world)
    running = await world.match(await world.ann.start())
    answer = await world.ann.slash("data")
    ((content, _),) = answer.files
    data = json.loads(content)
    assert answer.ephemeral
    assert len(data["games"]) == 5
    assert tables_holding(await world.dump(), world.ann.id) == {
        name for name, rows in data.items() if rows and name != "user_id"
    }
    for secret in (world.bob.id, "bob", running.salt, running.seed):
        assert str(secret) not in content.decode()
    assert "enemy_fleet" not in data["games"][-1]


@pytest.mark.postgres_too
async def test_deleting_leaves_no_trace_and_opponents_records_whole(world):
    ann, bob = world.ann, world.bob
    finished = await play_everything(world)
    running, _, _ = await world.duel(rules="grid")
    await world.finish(running, ann, bob, shots_left=1)
    await world.cat.slash("challenge", opponent=ann.actor)
    await ann.at(elsewhere := world.guild.create_text_channel("other")).start()
    question = await ann.click(await ann.slash("data"), "Delete my data")
    assert tables_holding(await world.dump(), ann.id)
    await ann.click(question, "Yes, delete")
    await world.pass_time(10)
    dump = await world.dump()
    assert tables_holding(dump, ann.id) == tables_holding(dump, "'ann'") == set()
    assert world.public(elsewhere) == []
    assert "A former player resigned" in running.text
    assert "Played 2 · won 2" in (await bob.summary()).text
    assert "Best moment" in (await bob.click(finished, "Review")).text
    assert "has left" in (await bob.click(finished, "Rematch")).text


@pytest.mark.postgres_too
async def test_only_a_short_lived_mark_stops_a_second_go_at_the_daily(world):
    ann = world.ann
    await ann.fire(await ann.slash("daily"), "A1")
    await ann.erase()
    assert "had your go" in (await ann.slash("daily")).text
    assert tables_holding(await world.dump(), ann.id) == set()
    await world.pass_time(DAY + 15 * HOUR)
    assert (await world.dump())["traces"] == []
    assert "daily #2" in (await ann.slash("daily")).text


@pytest.mark.postgres_too
async def test_a_servers_data_goes_thirty_days_after_the_bot_leaves(world):
    await world.admin.slash("seabattle-admin daily")
    await play_everything(world)
    abroad = world.join(world.ann, *await world.server())
    await world.bot.get_guild(world.guild.id).leave()
    await world.env.settle()
    await world.pass_time(29 * DAY)
    assert "duelists" in tables_holding(await world.dump(), world.guild.id)
    await world.pass_time(DAY + HOUR)
    dump = await world.dump()
    assert tables_holding(dump, world.guild.id) == tables_holding(dump, world.channel.id) == set()
    assert "Played 1 · won 1" in (await abroad.summary()).text


async def test_a_long_history_comes_zipped_and_whole(world, monkeypatch):
    monkeypatch.setattr(exports, "LARGEST_PLAIN_FILE", 1000)
    monkeypatch.setattr(exports, "_GAMES_AT_A_TIME", 2)
    await play_everything(world)
    await world.ann.start()
    ((content, _),) = (await world.ann.slash("data")).files
    data = json.loads(ZipFile(BytesIO(content)).read("seabattle-data.json"))
    assert [game["id"] for game in data["games"]] == [1, 2, 3, 4, 5]
