"""What admins can do about scores that should not stand, and the tables for a spreadsheet."""

import csv
import json
import tempfile
from codecs import BOM_UTF8
from io import BytesIO, StringIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from seabattle.features.duel.ratings import MIN_RATED_SHOTS
from seabattle.features.standings import spreadsheets
from seabattle.features.standings.leaderboards import Leaderboard
from tests.support.bot import hunts
from tests.support.bot.seasons import (
    ADMIN,
    TICK,
    all_but_finish,
    choose_prize,
    fix_puzzles,
    play,
    score,
    table,
)
from tests.support.bot.world import DAY, HOUR, MINUTE, water

STRIKE, EXCLUDE, EXPORT = (f"{ADMIN} {name}" for name in ("strike", "exclude", "export"))


@pytest.fixture
async def world(world):
    await fix_puzzles(world)
    return world


def posts(world, channel=None):
    return [(post.text, post.files) for post in world.public(channel) if "daily #" in post.text]


async def resign_to(world, winner, loser):
    """After just enough shots to be rated. They are stored directly, which is quicker."""
    board, _, _ = await world.duel(winner, loser, rules="grid")
    match = await world.match(board)
    sides = [1 - match.game.turn, match.game.turn] * (MIN_RATED_SHOTS // 2)
    misses = (water(match, side)[number] for number, side in enumerate(sides))
    await world.overwrite(board, shots=" ".join(map(str, misses)))
    await loser.resign(board)


def sheets(answer):
    named = zip(answer._message.attachments, answer.files, strict=True)
    return {
        file["filename"]: rows_in(content)
        for file, (content, _) in named
        if file["filename"].endswith(".csv")
    }


def workbook(answer):
    """Each sheet's rows, with text as str and numbers as float. Nothing may be a formula."""
    assert answer._message.attachments[-1]["filename"] == "seabattle-tables.xlsx"
    archive, found = ZipFile(BytesIO(answer.files[-1][0])), {}
    listed = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
    for number, entry in enumerate(listed, 1):
        sheet = ElementTree.fromstring(archive.read(f"xl/worksheets/sheet{number}.xml"))
        assert not sheet.findall(".//{*}f")
        assert not sheet.findall(".//{*}hyperlink")
        found[entry.get("name")] = [
            [(str if c.get("t") == "inlineStr" else float)("".join(c.itertext())) for c in row]
            for row in sheet.findall(".//{*}row")
        ]
    return found


def rows_in(content):
    assert content.startswith(BOM_UTF8)
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("command", [STRIKE, EXCLUDE])
async def test_a_correction_mends_this_servers_posts_alone_and_can_be_undone(world, command):
    guild, channel = await world.server()
    abroad = world.join(world.ann, guild, channel)
    await world.go_to("2026-01-31T08:00Z")
    for admin in (world.admin, world.manager(guild, channel)):
        await admin.slash(f"{ADMIN} daily")
    for player, shots in ((world.ann, 18), (abroad, 18), (world.bob, 40)):
        await score(player, shots, 31)
    for wait in (HOUR, DAY, DAY, DAY):
        await world.pass_time(wait)
    here, there = posts(world), posts(world, channel)
    assert ["ann" in text for text, _ in here] == [True, True, True, False]
    requests = len(world.env.http_requests)

    answer = await world.admin.slash(command, player=world.ann.actor)
    await world.pass_time(TICK)
    assert answer.ephemeral
    assert not any("ann" in text for text, _ in posts(world))
    _, month, week, _ = world.public()
    winner = "bob" if command == STRIKE else "A former player"
    assert f"2026: **{winner}**" in month.text
    assert f"week: **{winner}**" in week.text
    assert "ann" not in month.files[0][1]
    assert not any(str(channel.id) in one.path for one in world.env.http_requests[requests:])
    places = ["1. bob"] if command == STRIKE else ["1. A f", "2. bob"]
    assert [row[:6] for row in await table(world.bob, season="january")] == places
    assert [row[:6] for row in await table(abroad, season="january")] == ["1. ann"]
    assert "month won" not in (await world.ann.summary()).text

    await world.admin.click(answer, "Undo")
    await world.pass_time(TICK)
    assert (posts(world), posts(world, channel)) == (here, there)


async def test_striking_takes_one_day_and_lets_the_next_best_count(world):
    await world.go_to("2026-01-11T12:00Z")
    await score(world.ann, 18, 5)
    await score(world.ann, 38, 6, 7, 8, 9)
    await score(world.ann, 48, 10)
    assert "160 points" in (await table(world.bob, "week"))[0]
    ann = {"player": world.ann.actor}
    assert "is struck" in (await world.admin.slash(STRIKE, date="5.1.26", **ann)).text
    assert "struck already" in (await world.admin.slash(STRIKE, date="#5", **ann)).text
    assert "140 points" in (await table(world.bob, "week"))[0]
    offered = await world.admin.actor.autocomplete(world.channel, STRIKE, "date", "struck", **ann)
    assert [one["value"] for one in offered] == ["2026-01-05"]
    assert "counts again" in (await world.admin.slash(STRIKE, undo=True, **ann)).text
    assert "160 points" in (await table(world.bob, "week"))[0]


async def test_a_struck_score_does_not_come_back_by_being_shown_again(world):
    await play(world.ann, 18)
    await world.admin.slash(STRIKE, player=world.ann.actor)
    result = await world.ann.slash("daily")
    assert "left this score out" in result.text
    assert "points" not in result.text
    assert await table(world.bob, "today") == await table(world.bob) == []


async def test_a_strike_that_names_no_score_says_why(world):
    await score(world.ann, 30, 1)
    for player, options, why in (
        (world.bob, {}, "no daily score"),
        (world.ann, {"date": "2025-12-31"}, "latest is for `2026-01-01`"),
        (world.ann, {"date": "31.2."}, "can't read that date"),
        (world.ann, {"undo": True}, "None of their scores is struck"),
    ):
        answer = await world.admin.slash(STRIKE, player=player.actor, **options)
        assert answer.ephemeral
        assert why in answer.text
    assert "no `player` was named" in (await world.admin.slash(STRIKE, date="today")).text
    assert len(await table(world.bob)) == 1


@pytest.mark.postgres_too
async def test_an_excluded_member_leaves_every_table_and_what_they_play_meanwhile_is_kept(world):
    ann = world.ann
    await resign_to(world, ann, world.bob)
    await ann.win(await ann.start(rules="grid"))
    hunt = await world.bob.slash("hunt", rules="grid", minutes=60)
    await hunts.sink(ann, hunt)
    await world.pass_time(MINUTE)
    assert "ann" in hunt.text

    async def boards_with_ann():
        return [one for one in Leaderboard if "ann" in str(await table(world.cat, one.value))]

    await world.admin.slash(EXCLUDE, player=ann.actor)
    assert "left this score out" in (await play(ann, 30)).text
    await world.pass_time(MINUTE)
    assert await boards_with_ann() == []
    assert "ann" not in hunt.text
    assert f"<@{ann.id}>" in (await world.admin.slash(EXCLUDE)).text
    assert "excluded already" in (await world.admin.slash(EXCLUDE, player=ann.actor)).text
    await world.admin.slash(EXCLUDE, player=ann.actor, undo=True)
    await world.pass_time(MINUTE)
    assert len(await boards_with_ann()) == 6
    assert "ann" in hunt.text
    assert "Nobody is excluded" in (await world.admin.slash(EXCLUDE)).text


@pytest.mark.postgres_too
async def test_very_low_scores_are_listed_for_admins_alone(world):
    await world.admin.slash(f"{ADMIN} daily", time="0:01")
    await score(world.bob, 22, 1)
    await score(world.join(world.cat, *await world.server()), 17, 1)
    await world.ann.click(await play(world.ann, 21), "Share")
    await world.pass_time(MINUTE)
    check = await world.admin.slash(f"{ADMIN} check")
    assert "1 daily in this server's tables took 21 shots or fewer" in check.text
    listed = await world.admin.click(check, "Very low scores")
    assert listed.ephemeral
    assert list(listed.buttons) == ["Strike 1"]
    assert "**ann**" in listed.text
    await world.double_tap(world.admin, listed, "Strike 1")
    await world.pass_time(TICK)
    assert [row[:6] for row in await table(world.bob, "today")] == ["1. bob"]
    assert "No daily" in (await world.admin.slash(STRIKE)).text
    assert not any("struck" in one.text or "🔍" in one.text for one in world.public())


async def test_the_admins_buttons_need_manage_server(world):
    await score(world.ann, 18, 1)
    public = await world.bob.slash("leaderboard")
    for command in (STRIKE, EXCLUDE):
        answer = await world.admin.slash(command, player=world.ann.actor)
        for button in answer.buttons.values():
            refusal = await world.press(world.ann, public, button["custom_id"])
            assert refusal.ephemeral
            assert "Manage Server" in refusal.text
    assert await table(world.bob) == []


@pytest.mark.postgres_too
async def test_a_rating_from_fewer_than_three_opponents_ranks_below_the_rest(world):
    dan = world.join("dan")
    for loser in (dan, dan, dan, world.bob):
        await resign_to(world, world.ann, loser)
    for winner in (world.bob, dan):
        await resign_to(world, winner, world.cat)
    assert (await table(dan, "grid-ratings"))[0].startswith("1. ann")
    await resign_to(world, world.join("eve"), world.cat)
    first, *rest = await table(dan, "grid-ratings")
    assert first.startswith("1. cat")
    assert not first.endswith("†")
    assert rest[0].startswith("2. ann")
    assert all(row.endswith("†") for row in rest)


async def test_the_export_has_every_table_without_hidden_members_or_struck_scores(world):
    assert "still empty" in (await world.admin.slash(EXPORT)).text
    await resign_to(world, world.ann, world.bob)
    await world.ann.win(await world.ann.start(rules="grid"))
    await world.go_to("2026-01-02T12:00Z")
    for player in (world.ann, world.bob, world.cat):
        await score(player, 35, 1, 2)
    await score(world.join("far", *await world.server()), 30, 1)
    await world.bob.click(await world.bob.slash("settings"), "Leaderboards: turn off")
    await world.admin.slash(EXCLUDE, player=world.cat.actor)
    await world.admin.slash(STRIKE, player=world.ann.actor)
    answer = await world.admin.slash(EXPORT)
    found = sheets(answer)
    assert answer.ephemeral
    assert len(found) == 6
    named = {name: [row["name"] for row in rows if row["member"]] for name, rows in found.items()}
    assert all(names == ["ann"] for names in named.values())
    assert {row["name"] for row in found["dailies.csv"]} == {"ann", "A former player"}
    assert found["dailies.csv"][0] == {
        "name": "ann",
        "member": f"<@{world.ann.id}>",
        "place": "1",
        "date": "2026-01-01",
        "rules": "classic",
        "shots": "35",
        "par": "38",
        "points": "33",
        "seconds": "100",
    }
    book = workbook(answer)
    assert {f"{name}.csv": (header, len(rows)) for name, (header, *rows) in book.items()} == {
        name: (list(rows[0]), len(rows)) for name, rows in found.items()
    }
    new_year = 46023  # As Excel counts days.
    anns = ["ann", f"<@{world.ann.id}>", 1, new_year, 35, 38, 33, 100, "classic"]
    assert book["dailies"][1] == anns


async def test_names_stay_text_in_a_spreadsheet(world):
    formulas, others = ["=1+1", "+cmd", "-2", "@SUM(A1)", "＝1", "007"], ['a,"b";=c', "Олег"]
    others += ["{=A1}", "http://example.org", "<r>&</r>"]
    for name in formulas + others:
        await score(world.join("odd", nick=name), 30, 1)
    answer = await world.admin.slash(EXPORT)
    names = [row["name"] for row in sheets(answer)["months.csv"]]
    assert names == [f"'{name}" for name in formulas] + others
    assert [row[0] for row in workbook(answer)["months"][1:]] == formulas + others


async def test_a_full_workbook_keeps_the_newest_rows_and_says_so(world, monkeypatch, tmp_path):
    monkeypatch.setattr(spreadsheets, "MOST_WORKBOOK_ROWS", 6)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    await world.go_to("2026-01-09T12:00Z")
    await score(world.ann, 30, *range(1, 9))
    answer = await world.admin.slash(EXPORT)
    book = workbook(answer)
    assert sum(len(rows) - 1 for rows in book.values()) == 6
    assert book["dailies"][1][3] == 46030
    assert len(sheets(answer)["dailies.csv"]) == 8
    assert "limit: `seabattle-tables.xlsx`." in answer.text
    assert not list(scratch.iterdir())


async def test_long_tables_come_zipped_with_their_places_right(world, monkeypatch):
    monkeypatch.setattr(spreadsheets, "LARGEST_PLAIN_FILE", 100)
    monkeypatch.setattr(spreadsheets, "_ROWS_AT_A_TIME", 2)
    for shots in (30, 31, 31, 31, 32, 33):
        await score(world.join("one"), shots, 1)
    answer = await world.admin.slash(EXPORT)
    (content, _), _ = answer.files
    assert [row[2] for row in workbook(answer)["dailies"][1:]] == [1, 2, 2, 2, 5, 6]
    rows = rows_in(ZipFile(BytesIO(content)).read("dailies.csv"))
    assert [row["place"] for row in rows] == list("122256")
    monkeypatch.setattr(spreadsheets, "LARGEST_ZIP", 100)
    assert "Cut short" in (await world.admin.slash(EXPORT)).text


async def test_a_members_data_has_their_part_in_the_league_until_they_delete_it(world):
    ann = world.ann
    await score(ann, 30, 1, 2)
    await score(world.bob, 40, 1)
    await world.go_to("2026-02-01T08:00Z")
    await world.admin.slash(f"{ADMIN} daily")
    await world.admin.slash(STRIKE, player=ann.actor)
    await choose_prize(world, world.prize_role())
    guild, channel = await world.server()
    await world.manager(guild, channel).slash(EXCLUDE, player=world.join(ann, guild).actor)
    await world.go_to("2026-02-01T09:00Z")
    (post,) = world.public()
    assert "ann" in post.text
    assert "ann" in post.files[0][1]
    ((content, _),) = (await ann.slash("data")).files
    data = json.loads(content)
    assert data["season_points"]
    assert data["exclusions"]
    assert data["role_holders"]
    assert any(row["struck"] for row in data["scores"])
    assert str(world.bob.id) not in str(data)
    await ann.erase()
    await world.pass_time(TICK)
    assert str(ann.id) not in str(await world.dump())
    assert "ann" not in post.text
    assert "ann" not in post.files[0][1]


async def test_a_day_that_has_closed_in_a_server_takes_no_new_score(world):
    await fix_puzzles(world)
    guild, channel = await world.server()
    await world.manager(guild, channel).slash("seabattle-admin daily", timezone="Sydney")
    await world.admin.slash("seabattle-admin daily", timezone="UTC-12")
    await world.go_to("2026-01-07T11:00Z")
    _, last = await all_but_finish(world.ann, 20)
    in_sydney = world.join(world.ann, guild, channel)
    assert "All sunk" in (await in_sydney.slash("fire", square=last)).text
    assert await table(in_sydney) == []
    assert len(await table(world.ann)) == 1


@pytest.mark.postgres_too
async def test_toggling_leaderboards_edits_each_post_once(world):
    await fix_puzzles(world)
    await world.admin.slash("seabattle-admin daily")
    for day in (1, 2, 3):
        await world.go_to(f"2026-01-0{day}T09:01Z")
        await score(world.ann, 30, day)
        await world.pass_time(60)
    settings, before = await world.ann.slash("settings"), len(world.env.http_requests)
    for state in ("off", "on") * 2:
        await world.ann.click(settings, f"Leaderboards: turn {state}")
        await world.pass_time(30)
    await world.pass_time(30)
    edits = [one.path for one in world.env.http_requests[before:] if one.method == "PATCH"]
    assert len(edits) == len(set(edits)) == 3


async def test_a_past_month_cannot_go_with_another_board(world):
    answer = await world.ann.slash("leaderboard", board="week", season="2026-01")
    assert answer.ephemeral
    assert "can't go with that `board`" in answer.text
