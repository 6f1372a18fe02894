"""Nemesis knows one member's finished games against the computer, and no other fleet."""

from seabattle.engine import Outcome
from tests.support.bot.nemesis import FLEET, OTHER, battle, hide, shots_taken
from tests.support.bot.secrecy import seen_by, transcripts, twin_of


async def test_nemesis_and_the_channel_cannot_see_the_fleet_in_play(tmp_path, errors):
    twins = []

    async def script(world, fleet):
        await hide(world.ann, FLEET)
        await hide(world.ann, FLEET)
        board = await battle(world.ann, fleet)
        yield await shots_taken(world.ann, board, 5), seen_by(world, world.cat)
        match = await world.match(board)
        twins.append(twin_of(match.game.target_of(1), match.game.fleets[0]))

    (one,) = await transcripts(tmp_path, script, [FLEET])
    (other,) = await transcripts(tmp_path / "twin", script, twins[:1])
    assert one == other
    assert all(shot.outcome is not Outcome.MISS for shot in one[0][0])


async def test_no_other_fleet_and_no_restart_changes_its_shots(tmp_path, errors):
    async def script(world, fleet):
        ann, bob = world.ann, world.bob
        await hide(bob, fleet)

        duel = await ann.challenge(opponent=bob.actor, pace="daily")
        await bob.click(await bob.click(duel, "Accept"), "Start battle")
        panel = await ann.click(duel, "My fleet")
        await ann.type(panel, fleet)
        await ann.click(panel, "Start battle")
        await (ann, bob)[(await world.match(duel)).game.turn].type(duel, "A1")
        await ann.resign(duel)

        await ann.resign(await battle(ann, fleet))  # Before a shot, so the fleet was never shown.
        elsewhere = ann.at(world.guild.create_text_channel("elsewhere"))
        await world.env.settle()
        unfinished = await battle(elsewhere, fleet)
        await elsewhere.type(unfinished, "A1")

        await hide(ann, FLEET)
        board = await battle(ann, FLEET)
        await shots_taken(ann, board, 1)
        await world.pass_time(1)
        await elsewhere.resign(unfinished)
        if fleet == OTHER:
            await world.restart()
        yield await shots_taken(ann, board, 4)
        await ann.resign(board)
        yield (
            "remembers 3 fleets"
            in (await ann.click(await ann.click(board, "Review"), "Nemesis")).text
        )

    one, other = await transcripts(tmp_path, script, (FLEET, OTHER))
    assert one == other
    assert one[1]


async def test_only_its_member_is_shown_what_it_has_learnt(world):
    board = await hide(world.ann, FLEET)
    before = seen_by(world, world.cat)
    assert (
        "has learnt"
        in (await world.ann.click(await world.ann.click(board, "Review"), "Nemesis")).text
    )
    assert seen_by(world, world.cat) == before
    refused = await world.bob.click(board, "Review")
    assert "has learnt" not in refused.text
    assert not refused.files
