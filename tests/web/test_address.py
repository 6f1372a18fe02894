"""The touch board's address going away, coming back and changing while the bot runs."""

from aiohttp import ClientSession

from tests.support.bot.private_duels import guest, invite, play_someone
from tests.support.bot.world import DAY, HOUR, MINUTE
from tests.support.pages import Tab

NEW = "https://new.example.org"


async def wait(world, seconds, step=20):
    """Let time pass with the scheduler ticking, since one jump would count as an outage."""
    for _ in range(seconds // step):
        await world.pass_time(step)


def set_address(world, url):
    with world.env._bot_scope():
        world.context.touch_board.set_address(url)


async def test_links_invitations_origins_and_cookies_follow_the_address(world):
    ann, local = world.ann, world.context.touch_board.url
    board = await ann.start()
    invitation, _code = await invite(ann)
    assert "trial address" not in invitation.text
    world.context.touch_board.is_lasting = False

    set_address(world, None)
    assert "can't be reached just now" in (await ann.click(board, "Open board")).text
    refusal = await ann.click(await play_someone(ann), "Invite a friend")
    assert "can't be reached just now" in refusal.text
    await ann.fire(board, "A1")
    assert (await world.match(board)).shots_fired

    set_address(world, f"{NEW}/")
    invitation, _code = await invite(ann)
    assert f"{NEW}/#invite/" in invitation.text
    assert "trial address" in invitation.text
    address, _, fragment = (await ann.link(board)).partition("#")
    assert address == f"{NEW}/"
    code = fragment.partition("/")[0]
    async with ClientSession() as http:
        old = {"Origin": local[:-1]}
        assert (await http.post(f"{local}sign-in", json={"code": code}, headers=old)).status == 403
        page = await http.get(local)
        assert f'href="{NEW}/"' in await page.text()
        assert "wss://new.example.org" in page.headers["Content-Security-Policy"]
    world.tabs.append(tab := Tab(local, origin=NEW))
    assert "ticket" in await tab.sign_in(code)
    assert [cookie["secure"] for cookie in tab.last_response.cookies.values()] == [True]


async def test_only_players_who_were_on_the_page_get_the_time_back(world):
    dan, eve, fay = (world.join(name) for name in ("dan", "eve", "fay"))
    by_buttons, *_ = await world.duel(world.ann, world.bob, rules="grid")
    stranded, looking, _ = await world.duel(world.cat, dan, rules="grid")
    moved_on, mover, other = await world.duel(eve, fay, rules="grid", extra_shot=False)
    await looking.open_board(stranded)
    await mover.open_board(moved_on)
    before = (await world.match(stranded)).timer.deadline

    set_address(world, None)
    await mover.fire(moved_on, "A1")
    await other.fire(moved_on, "A1")
    by_buttons, stranded, moved_on = (one.game_id for one in (by_buttons, stranded, moved_on))
    await wait(world, 4 * MINUTE)
    assert (await world.match(by_buttons)).is_over
    assert (await world.match(moved_on)).is_over
    set_address(world, f"{NEW}/")
    match = await world.match(stranded)
    assert not match.is_over
    assert abs((match.timer.deadline - before).total_seconds() - 4 * MINUTE) < 2
    await wait(world, 3 * MINUTE)
    assert (await world.match(stranded)).is_over


async def test_the_time_outlasts_a_restart_and_is_at_most_a_day(world):
    board, first, second = await world.duel(rules="grid", pace="daily", extra_shot=False)
    await (await first.open_board(board)).fire("A1")
    await second.type(board, "A1")
    before = (await world.match(board)).timer.deadline
    set_address(world, None)
    await world.pass_time(10 * HOUR)
    await world.restart()
    given = ((await world.match(board)).timer.deadline - before).total_seconds()
    assert abs(given - 10 * HOUR) < MINUTE
    set_address(world, None)
    await world.pass_time(DAY + 5 * HOUR)
    given = ((await world.match(board)).timer.deadline - before).total_seconds()
    assert abs(given - 10 * HOUR - DAY) < MINUTE


async def test_a_guest_who_has_yet_to_move_gets_it_too(world):
    message, code = await invite(world.ann)
    await guest(world, code)
    await world.restart()
    before = (await world.match(message)).timer.deadline
    set_address(world, None)
    await world.pass_time(HOUR)
    assert ((await world.match(message)).timer.deadline - before).total_seconds() >= HOUR
