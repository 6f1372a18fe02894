"""Points, ranks and medals: what earns them, what does not, and who may see them."""

import json

import pytest
from sqlalchemy import delete

from renderers.drawing.medals import medal_sprite
from seabattle.features.career import careers
from seabattle.features.career.medals import MEDALS
from seabattle.model.feats import Feat
from tests.support.bot.games import miss
from tests.support.bot.seasons import fix_puzzles, play, score
from tests.support.bot.sonar import practise, sink
from tests.support.bot.world import DAY, ships, water


async def stored(world):
    rows = (await world.dump("careers"))["careers"]
    return {row["user_id"]: (row["points"], json.loads(row["feats"])) for row in rows}


async def medals_of(player):
    page = await player.page("stats", "Medals")
    return {line.split("**")[1] for line in page.text.splitlines() if line.startswith("🏅")}


async def win_with(player, ships_left, **options):
    """Beat the computer in Classic. All but the last shot are stored directly."""
    board = await player.start(**options)
    match = await player.world.match(board)
    lost = [at for ship in match.game.fleets[0][ships_left:] for at in ship.squares]
    *own, last = ships(match, 1)
    turns = zip(own, [*lost, *water(match, 0)], strict=False)
    await player.world.overwrite(board, shots=" ".join(str(at) for turn in turns for at in turn))
    return await player.type(board, str(last))


def test_every_medal_can_be_earned_and_has_a_picture_of_its_own():
    assert {medal.feat for medal in MEDALS} == set(Feat)
    assert len({medal.name for medal in MEDALS}) == len(MEDALS)
    pictures = {medal_sprite(one.emblem, 40, lit).tobytes() for one in MEDALS for lit in (0, 1)}
    assert len(pictures) == 2 * len(MEDALS)


@pytest.mark.postgres_too
async def test_results_say_what_they_earned_and_a_recount_agrees(world):
    ann, bob = world.ann, world.bob
    await fix_puzzles(world)
    first = await win_with(ann, 3, level="easy")
    assert "🎖️ Cadet +20 · 20 to Midshipman · 🏅 Sitting duck +1" in first.text
    second = await win_with(ann, 1, level="easy")
    assert "🎖️ Promoted to **Midshipman**! · 🏅 Comeback" in second.text
    assert "🏅 Under par +1" in (await play(ann, 37)).text
    assert "Under par" not in (await play(bob, 38)).text
    assert "Midshipman +10 · 30 to Ensign · 🏅" in (await sink(ann, await practise(ann))).text
    await sink(ann, await practise(ann, "hard"), misses=1)
    assert await medals_of(ann) == {
        *("Maiden voyage", "Sitting duck", "Comeback", "On duty", "Under par", "Perfect Sonar")
    }
    assert "Golden ears" in (await sink(ann, await practise(ann, "hard"))).text
    board, *_ = await world.duel(rules="grid")
    await world.finish(board, bob, ann)
    assert "Ensign" in board.text
    assert {"First duel", "Unscathed"} <= await medals_of(bob)
    counted = await stored(world)
    assert (counted[ann.id][0], counted[bob.id][0]) == (100, 40)

    async with world.context.database.write() as connection:
        await connection.execute(delete(careers.careers))
    assert "Ensign" in (await bob.slash("stats", player=ann.actor)).text
    assert "Midshipman +20 · 40 to Ensign" in (await win_with(bob, 2)).text
    assert (await stored(world))[ann.id] == counted[ann.id]


async def test_nothing_is_earned_by_giving_up_or_by_a_win_with_hints(world):
    ann, bob = world.ann, world.bob
    board = await ann.start()
    await miss(world, board, ann)
    await ann.resign(board)
    board, first, second = await world.duel()
    for player in (first, second) * 5:
        await miss(world, board, player)
    await ann.resign(board)
    assert "🎖️" not in board.text
    assert not any(points or feats for points, feats in (await stored(world)).values())

    board, first, second = await world.duel()
    match = await world.match(board)
    sides = (match.game.turn, 1 - match.game.turn)
    turns = zip(*(water(match, 1 - side)[:17] for side in sides), strict=True)
    await world.overwrite(board, shots=" ".join(str(at) for turn in turns for at in turn))
    await ann.resign(await ann.slash("board"))
    assert await stored(world) == {ann.id: (0, {}), bob.id: (10, {})}

    await ann.click(hinted := await ann.start(rules="grid", level="expert"), "Hint")
    await ann.win(hinted)
    assert (await stored(world))[ann.id] == (10, {"game": 1})


async def test_a_weeks_streak_earns_its_medal_on_the_seventh_day(world):
    await fix_puzzles(world)
    await score(world.ann, 50, *range(1, 6))
    await world.pass_time(5 * DAY)
    await play(world.ann, 50)
    assert "Seven seas" not in await medals_of(world.ann)
    await world.pass_time(DAY)
    assert "🏅 Seven seas" in (await play(world.ann, 50)).text


async def test_a_profile_is_private_until_shared_and_obeys_the_opt_out_and_deletion(world):
    ann, bob = world.ann, world.bob
    await fix_puzzles(world)
    await play(ann, 40)
    profile = await ann.slash("stats")
    assert profile.ephemeral
    assert profile.files[0][1].startswith("ann: Cadet. 20 points · 20 to Midshipman. 1 of 18")
    assert world.public() == []
    seen_by_bob = await bob.slash("stats", player=ann.actor)
    assert (seen_by_bob.ephemeral, seen_by_bob.files) == (True, profile.files)
    assert "Share" not in seen_by_bob.buttons
    stolen = await world.press(bob, seen_by_bob, profile.buttons["Share"]["custom_id"])
    assert "belongs to someone else" in stolen.text
    await world.double_tap(ann, profile, "Share")
    (shared,) = world.public()
    assert (shared.files, shared.pings) == (profile.files, [])

    await world.press(ann, await ann.slash("settings"), f"sb:setting:{ann.id}:0:listed")
    assert "keeps their stats private" in (await bob.slash("stats", player=ann.actor)).text
    assert "keeps their stats private" in (await bob.click(seen_by_bob, "Medals")).text
    assert "🎖️" not in (await win_with(ann, 2)).text
    assert "🎖️" in (await win_with(ann, 2, private=True)).text

    await ann.erase()
    await world.pass_time(60)
    assert ("ann" in shared.text, shared.files) == (False, [])
    assert "0 points" in (await ann.slash("stats")).files[0][1]
    assert await stored(world) == {}
