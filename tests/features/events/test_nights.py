"""The weekly night, and the quieter knockout that it may be."""

from datetime import datetime

import pytest

from tests.support.bot.events import TICK, Arena, wait
from tests.support.bot.tournaments import TournamentDriver
from tests.support.bot.world import HOUR, ships
from tests.support.pages import rows_of

NIGHT, CHECK = "seabattle-admin night", "seabattle-admin check"


def roles_pinged(world):
    """By each message that the bot has sent by itself."""
    sent = (
        one for one in world.env.http_requests if one.method == "POST" and "/channels" in one.path
    )
    return [one.json["allowed_mentions"].get("roles", []) for one in sent]


async def until(world, moment):
    await world.go_to(moment)
    await wait(world, 5)


@pytest.mark.postgres_too
async def test_it_goes_up_an_hour_ahead_once_pings_once_and_follows_summer_time(world):
    await world.go_to("2026-03-23T12:00Z")
    await world.admin.slash("seabattle-admin daily", timezone="Berlin")
    await world.admin.slash("seabattle-admin daily-off")
    role = world.guild.create_role("sailors", mentionable=True)
    assert (
        "Friday 20:00" in (await world.admin.slash(NIGHT, day="friday", time="8pm", role=role)).text
    )
    await until(world, "2026-03-27T17:59Z")
    assert world.public() == []
    await until(world, "2026-03-27T18:00Z")
    await world.restart()
    await world.admin.slash(NIGHT, time="20:30")
    await until(world, "2026-03-27T18:45Z")
    (post,) = world.public()
    assert roles_pinged(world) == [[role.id]]
    world.env.backend.delete_message(world.channel.id, post.id)
    await until(world, "2026-03-27T18:55Z")
    (post,) = world.public()
    assert roles_pinged(world) == [[role.id], []]
    await (arena := Arena(world, post)).join(world.ann, world.bob)
    await until(world, "2026-03-27T19:29Z")
    assert not await arena.game_of(world.ann)
    await until(world, "2026-03-27T19:30Z")
    assert await arena.game_of(world.ann)
    await until(world, "2026-04-03T17:29Z")
    assert not any("Join" in one.buttons for one in world.public())
    await until(world, "2026-04-03T17:30Z")
    assert "Join" in world.public()[-1].buttons
    assert roles_pinged(world)[-1] == [role.id]


@pytest.mark.parametrize("kind", ["arena", "tournament"])
async def test_it_pauses_after_three_empty_weeks_and_check_says_so(world, kind):
    await world.admin.slash(NIGHT, day="friday", time="20:00", kind=kind)
    for day in (2, 9, 16, 23):
        assert ("is paused" in (await world.admin.slash(CHECK)).text) == (day == 23)
        for time in ("19:00", "20:00", "20:31", "20:40"):
            await until(world, f"2026-01-{day:02}T{time}Z")
    assert len((await world.dump())["events"]) == 3
    assert "The next starts" in (await world.admin.slash(NIGHT)).text
    assert "off now" in (await world.admin.slash(f"{NIGHT}-off")).text
    assert "Game night" not in (await world.admin.slash(CHECK)).text


@pytest.mark.parametrize("kind", ["arena", "tournament"])
@pytest.mark.parametrize("down_at", ["18:30", "19:30"])
async def test_a_night_that_the_bot_was_down_for_is_skipped(world, kind, down_at):
    await world.admin.slash(NIGHT, day="friday", time="20:00", kind=kind)
    await until(world, f"2026-01-02T{down_at}Z")
    for post in world.public():
        for player in (world.ann, world.bob, world.cat):
            await player.click(post, "Join")
    await world.restart(3 * HOUR)
    await wait(world, 10)
    stored = await world.dump()
    assert stored["games"] == []
    assert stored["nights"][0]["empty_weeks"] == 0
    assert not any("Join" in one.buttons for one in world.public())
    await until(world, "2026-01-09T19:00Z")
    assert "Join" in world.public()[-1].buttons


async def test_a_night_that_the_bot_missed_is_no_empty_week(world, sign_up):
    await world.restart(3 * HOUR)
    await wait(world, 10)
    assert "I was offline" in sign_up.text
    for day in (9, 16):
        for time in ("19:00", "20:00", "20:31", "20:40"):
            await until(world, f"2026-01-{day:02}T{time}Z")
    assert len((await world.dump())["events"]) == 3
    assert "is paused" not in (await world.admin.slash(CHECK)).text


@pytest.mark.parametrize("down_at", ["18:58", "19:30"])
async def test_a_night_starts_if_the_bot_is_back_a_minute_late(world, down_at):
    await world.admin.slash(NIGHT, day="friday", time="20:00")
    await until(world, f"2026-01-02T{down_at}Z")
    await world.restart(stamp("20:01") - world.env.now().timestamp())
    await wait(world, 10)
    (post,) = world.public()
    await (arena := Arena(world, post)).join(world.ann, world.bob)
    assert await arena.game_of(world.ann)


async def test_a_night_that_starts_a_few_seconds_late_ends_when_it_said(world, sign_up):
    await until(world, "2026-01-02T19:59:50Z")
    await world.pass_time(12)
    await wait(world, 10)
    assert f"<t:{stamp('20:30')}:R>" in sign_up.text


def stamp(time):
    return int(datetime.fromisoformat(f"2026-01-02T{time}Z").timestamp())


@pytest.fixture
async def sign_up(world):
    """The post of a night at 20:00, ten minutes after it went up."""
    role = world.guild.create_role("sailors", mentionable=True)
    await world.admin.slash(NIGHT, day="friday", time="20:00", role=role)
    await until(world, "2026-01-02T19:10Z")
    return world.public()[0]


@pytest.mark.parametrize(
    ("options", "starts"),
    [({}, "20:00"), ({"time": "19:40"}, "19:40"), ({"time": "23:00"}, "23:00")],
)
async def test_a_sign_up_that_is_up_is_named_and_moved(world, sign_up, options, starts):
    named = f"<t:{stamp(starts)}:F>. Its sign-up is up now"
    assert named in (await world.admin.slash(NIGHT, **options)).text
    assert named in (await world.admin.slash(CHECK)).text
    await wait(world, 5)
    assert f"starts <t:{stamp(starts)}:R>" in sign_up.text
    for time in ("19:40", "20:00", "22:00", "23:00"):
        await until(world, f"2026-01-02T{time}Z")
    assert len(world.public()) == len(roles_pinged(world)) == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [(f"{NIGHT}-off", {}), (NIGHT, {"day": "monday"}), (NIGHT, {"time": "18:00"})],
)
async def test_a_sign_up_that_no_longer_fits_is_called_off(world, sign_up, command, options):
    await Arena(world, sign_up).join(world.ann, world.bob)
    assert "has been called off" in (await world.admin.slash(command, **options)).text
    await until(world, "2026-01-02T20:00Z")
    assert "called off" in sign_up.text
    assert (len(world.public()), (await world.dump())["games"]) == (1, [])


async def test_a_sign_up_follows_its_night_to_another_channel(world, sign_up):
    other = world.guild.create_text_channel("other")
    assert "has been called off" in (await world.admin.slash(NIGHT, channel=other)).text
    await wait(world, 10)
    assert "called off" in sign_up.text
    (post,) = world.public(other)
    assert f"starts <t:{stamp('20:00')}:R>" in post.text


async def test_a_night_never_runs_beside_a_members_arena(world, sign_up):
    await world.ann.slash("arena", starts="21:00")
    assert "has been called off" in (await world.admin.slash(NIGHT, time="21:00")).text
    await until(world, "2026-01-02T21:00Z")
    assert sum("Join" in one.buttons for one in world.public()) == 1


async def test_changing_the_dailys_zone_says_that_the_night_moves(world):
    await world.admin.slash(NIGHT, day="friday", time="20:00")
    answer = await world.admin.slash("seabattle-admin daily", timezone="Berlin")
    assert f"the next now starts <t:{stamp('19:00')}:F>" in answer.text
    assert "night" not in (await world.admin.slash("seabattle-admin daily", time="8:00")).text


async def test_a_large_knockout_is_one_message_a_round_until_the_last_four(world):
    players = [world.ann, *(world.join(f"m{number}") for number in range(11))]
    by_id = {one.id: one for one in players}
    await world.serve_page()
    knockout = await TournamentDriver.started(world, *players)
    post, call = world.public()
    games = await knockout.games()
    assert len(games) == 4
    assert sorted(call.pings) == sorted(one for g in games for one in g.players)
    panels = {one: await one.click(call, "Play") for one in players}
    assert "once your opponent is known" in panels[world.ann].text

    game = games[0]
    gunner = by_id[game.players[game.game.turn]]
    await gunner.fire(panels[gunner], ships(game, 1 - game.game.turn)[-1])
    await wait(world, 12.5)
    assert "4–5 in ships afloat" in post.files[0][1] or "5–4 in ships afloat" in post.files[0][1]
    watcher = await world.bob.open_board(post)
    assert len(rows_of(watcher.scene, "Games under way")) == 4
    assert len(rows_of(watcher.scene, "Round of 16")) == 8

    for expected in (3, 7):  # The quarter-finals' call, and then two boards with their pings.
        for number, game in enumerate(games := await knockout.games()):
            assert len(await knockout.games()) == len(games) - number
            loser = by_id[game.players[1]]
            await loser.resign(panels[loser])
            if expected == 3:  # No quarter-final starts before the round is over.
                await world.pass_time(TICK)
        await world.pass_time(TICK)
        assert len(world.public()) == expected
        assert "to fire" in panels[world.ann].text
    assert len(rows_of(await watcher.now(), "Games under way")) == 2
    for _ in range(3):
        await knockout.resign(by_id[(await knockout.games())[0].players[1]])
    (news,) = knockout.news()
    assert "ann is the champion" in news.files[0][1]


async def test_a_knockout_of_eight_gives_every_game_its_own_board(world):
    players = [world.ann, *(world.join(f"m{number}") for number in range(7))]
    knockout = await TournamentDriver.started(world, *players)
    boards = [knockout.board_of(game) for game in await knockout.games()]
    assert ["to fire" in board.text for board in boards] == [True] * 4


async def test_a_quiet_round_waits_while_its_call_cannot_be_posted(world):
    players = [world.ann, *(world.join(f"m{number}") for number in range(8))]
    knockout = await TournamentDriver.opened(world, *players)
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=2)
    await world.ann.click(knockout.post, "Start")
    await wait(world, 5)
    assert await knockout.games() == []
    for _ in range(4):
        await world.pass_time(25)
    assert len(await knockout.games()) == 1
    assert len(world.public()) == 2
