"""Links, sessions and limits, and what a page is never sent."""

import asyncio
import gzip
import json
import re
from random import Random

import aiohttp
import pytest
from yarl import URL

from bot.web import pages, sockets
from bot.web.assets import STATIC, load_assets
from bot.web.vocabulary import vocabulary
from tests.support.bot.secrecy import FLEETS, SHOTS, transcripts
from tests.support.bot.world import DAY, MINUTE

SIGNED_OUT = 4401


def code_of(link):
    return link.partition("#")[2].partition("/")[0]


@pytest.mark.postgres_too
async def test_a_code_works_once_for_ten_minutes_and_only_its_hash_is_stored(world, caplog):
    caplog.set_level("DEBUG", "bot")
    board = await world.ann.start()
    links = [await world.ann.link(board) for _ in range(3)]
    assert all(one.ephemeral for one in world.private(world.ann))
    assert len(set(links)) == 3
    one, other, late = map(code_of, links)
    assert len(one.replace("-", "")) * 5 == 120 + 20  # The last four characters are a check.
    await world.pass_time(10 * MINUTE - 1)
    racers = [world.tab(), world.tab()]
    answers = await asyncio.gather(*(tab.sign_in(one) for tab in racers))
    assert sorted(map(list, answers)) == [["problem"], ["subject", "ticket"]]
    typed = other.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    tab = world.tab()
    assert (await tab.sign_in(f" {typed} "))["subject"] == f"g{board.game_id}"
    (cookie,) = tab.last_response.cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (
        True,
        "Strict",
        "2592000",
    )
    await world.pass_time(1)
    assert "Tap Open board in Discord for a new one" in (await world.tab().sign_in(late))["problem"]
    kept = str(await world.dump()) + caplog.text
    assert not any(
        secret in kept for secret in (cookie.value.partition(".")[0], late, late.replace("-", ""))
    )


async def test_a_code_is_no_session_and_a_session_is_no_code(world):
    board = await world.ann.start()
    tab, stranger = await world.ann.open_board(board), world.tab()
    stranger.token = code_of(await world.ann.link(board)).replace("-", "")
    assert not (await stranger.connect())["is_signed_in"]
    assert await stranger.receive() == SIGNED_OUT
    (cookie,) = tab.last_response.cookies.values()
    assert "problem" in await stranger.sign_in(cookie.value.partition(".")[0])


async def test_a_session_from_before_the_cookie_was_renamed_still_works(world):
    (cookie,) = (await world.ann.open_board(await world.ann.start())).http.cookie_jar
    tab = world.tab()
    tab.http.cookie_jar.update_cookies({"seabattle": cookie.value.partition(".")[0]})
    assert (await tab.connect())["is_signed_in"]


async def test_one_session_too_many_ends_the_oldest(world, monkeypatch):
    monkeypatch.setattr("seabattle.members.passes.MOST_EACH", 2)
    board, tabs = await world.ann.start(), []
    for _ in range(3):
        tabs.append(await world.ann.open_board(board))
        await world.pass_time(1)
    assert [(await tab.connect())["is_signed_in"] for tab in tabs] == [False, True, True]


@pytest.mark.postgres_too
@pytest.mark.parametrize("ending", ["time", "page", "discord", "deletion"])
async def test_a_session_ends_on_every_open_page(world, ending):
    ann = world.ann
    board = await ann.start()
    one, other, unused = (
        await ann.open_board(board),
        await ann.open_board(board),
        await ann.link(board),
    )
    bob = await world.bob.open_board(await world.bob.start())
    if ending == "time":
        await world.pass_time(30 * DAY - 1)
        assert await one.now()
        await world.pass_time(1)
    elif ending == "page":
        assert await other.do("sign-out") == SIGNED_OUT
    elif ending == "discord":
        await ann.click(await ann.slash("settings"), "Sign out everywhere")
    else:
        await ann.erase()
    assert isinstance(await one.do("play-computer"), int)
    assert not (await one.connect())["is_signed_in"]
    assert "problem" in await world.tab().sign_in(code_of(unused))
    assert (await bob.connect())["is_signed_in"] == (ending != "time")
    await world.pass_time(3600)
    assert ann.id not in [row["user_id"] for row in (await world.dump())["passes"]]


async def test_a_second_link_renews_a_browsers_session_and_anothers_replaces_it(world):
    board = await world.ann.start()
    tab = await world.ann.open_board(board)
    first = tab.socket
    await tab.follow(await world.ann.link(board))
    assert len((await world.dump())["passes"]) == 1
    await tab.follow(await world.bob.link(await world.bob.start()))
    assert tab.scene["title"].startswith("bob")
    tab.socket = first
    assert (await tab.do("open", subject=""))["details"] == "ann"


@pytest.mark.postgres_too
async def test_a_watcher_sees_what_the_channel_does_and_only_that_game(world):
    board, first, _second = await world.duel()
    neighbour, private = await world.ann.start(), await world.bob.slash("daily")
    tab = await world.cat.open_board(board)
    await first.fire(board, "A1")
    scene = await tab.now()
    assert scene["is_watching"]
    assert len(scene["gunners"]) == 1
    assert tab.labels == []
    assert [waters["ships"] for waters in scene["waters"]] == [[], []]
    assert (await tab.fire("B2"))["text"] == "This is someone else's game."
    for other in (neighbour, private):
        for subject in (f"g{other.game_id}", f"r{other.game_id}"):
            assert (await tab.do("open", subject=subject))["text"] == "This is someone else's game."
    elsewhere = await world.cat.at(world.guild.create_text_channel("other")).start()
    for forged in (board, private):
        refusal = await world.press(world.cat, elsewhere, f"sb:open-board:{forged.game_id}:0:")
        assert "someone else's" in refusal.text


async def test_other_sites_are_turned_away_and_the_page_loads_nothing_from_them(world):
    link = await world.ann.link(await world.ann.start())
    for origin in (
        "https://example.org",
        "null",
        f"https://{world.bot.application_id}.discordsays.com",
    ):
        tab = world.tab(origin=origin)
        with pytest.raises(aiohttp.ContentTypeError, match="403"):
            await tab.sign_in(code_of(link))
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await tab.connect()
    tab = await world.tab().follow(link)
    async with tab.http.get(tab.url) as answer:
        policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert "*" not in policy
    assert not [
        one for one in STATIC.rglob("*.[jch]*") if re.search("https?:|innerHTML", one.read_text())
    ]


async def test_the_limits_on_size_rate_and_sockets(world, monkeypatch):
    board = await world.ann.start()
    tab = await world.ann.open_board(board)
    ping = '{"do": "ping"}'
    assert (await tab.send(ping.ljust(sockets.MAX_MESSAGE - 1)))["type"] == "pong"
    assert (
        await tab.send(ping.ljust(sockets.MAX_MESSAGE + 1)) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    )

    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 0.001)
    await tab.connect()
    assert [(await tab.do("ping"))["type"] for _ in range(sockets.BURST)] == ["pong"] * 120
    assert await tab.do("ping") == sockets.CloseCode.TOO_FAST
    assert "Slow down" in tab.received[-1]

    opened = []
    for _ in range(pages.MOST_PAGES_A_MEMBER + 1):
        await tab.connect()
        opened.append(tab.socket)
    assert (await opened[0].receive(5)).data == sockets.CloseCode.REPLACED
    tab.socket = opened[1]
    assert await tab.now()


async def test_taps_on_both_front_ends_share_one_limit(world):
    tab = await world.ann.open_board(board := await world.ann.start())
    world.context.rate_limit = type(world.context.rate_limit)(2)
    await tab.fire("A1")
    await world.ann.click(board, "Status")
    assert "over 2 taps a minute" in (await tab.fire("A2"))["text"]


async def test_whatever_is_sent_gets_an_answer_and_no_fault(world, monkeypatch):
    monkeypatch.setattr(sockets, "BURST", 10**6)
    tab = await world.ann.open_board(panel := await world.ann.slash("new", level="easy"))
    rival = await world.bob.start()
    before = await world.match(rival)
    game, rng = tab.scene["id"], Random(21)
    ship = {"kind": 0, "start": 99, "across": True}
    sound = [
        {"do": "arrange", "game": game, "side": 0, "draft": 0, "ships": [ship] * 5},
        {"do": "confirm", "game": game, "side": 0, "draft": 0},
        {"do": "fire", "game": game, "seen": 0, "squares": [5]},
        {"do": "pick", "game": game, "seen": 0, "squares": [5, 6]},
        {"do": "type", "game": game, "seen": 0, "text": "b4"},
        {"do": "uncover", "game": game, "side": 1},
        {"do": "rematch", "game": game, "level": "hard"},
        {"do": "accept", "game": game},
        {"do": "resign", "game": rival.game_id, "seen": 0},
        {"do": "train-square", "seen": 0, "square": 99},
        {"do": "open", "subject": f"r{game}.1"},
        {"do": "pass-and-play"},
        {"do": "restart", "game": rival.game_id, "seen": 0, "wanted": "grid.easy.1.1"},
        {"do": "review", "game": game, "side": 1},
        {"do": "train-typed", "seen": 0, "text": "b4"},
    ]
    odd = [None, True, -1, 0, 1, 2, 99, 100, 2**63, 1e300, rival.game_id, "", "\0", "\ud800", "g0"]
    odd += [
        "z9",
        "g" + "9" * 18,
        "9" * 900,
        [],
        [0, 0],
        [99] * 21,
        [[]],
        {},
        [ship],
        "fire",
        "train-next",
    ]
    kinds = set()
    for _ in range(700):
        message = dict(rng.choice(sound))
        message[rng.choice([*message, "more"])] = rng.choice(odd)
        text = json.dumps(message).encode()
        if rng.random() < 0.15:
            text = rng.choice([text[: rng.randrange(len(text))], rng.randbytes(20), b"[" * 2000])
        kinds.add((await tab.send(text))["type"])
    assert {"refusal", "game"} <= kinds
    assert await world.match(rival) == before
    assert panel
    for hello in (b"\xff", "[]", '{"token": 5}'):
        socket = await tab.http.ws_connect(tab.url / "socket", origin=tab.origin)
        await (socket.send_bytes if isinstance(hello, bytes) else socket.send_str)(hello)
        assert (await socket.receive(5)).data == aiohttp.WSCloseCode.POLICY_VIOLATION


async def test_a_host_bots_blocklist_holds_on_the_page(world):
    tab = await world.ann.open_board(await world.ann.start())

    async def nobody(guild_id, user_id):
        return False

    await tab.now()
    world.context.venue.admits = nobody
    assert "blocked" in (await tab.fire("A1"))["text"]


def test_every_file_together_is_under_150_kb_and_every_word_is_used():
    assets = load_assets()
    sizes = [len(one.gzipped or one.body) for one in assets.files.values()]
    assert sum(sizes) + len(gzip.compress(assets.html.encode())) < 150_000
    scripts = "".join(path.read_text() for path in STATIC.rglob("*.js"))
    assert set(re.findall(r'say\("(\w+)"', scripts)) <= set(vocabulary())
    assert [name for name in vocabulary() if f'"{name}"' not in scripts] == []


# Two fleets that have given the same answers must look alike in every byte that a page is sent.


@pytest.mark.parametrize("command", ["new", "daily", "hunt"])
async def test_a_hidden_fleet_shows_in_no_byte(tmp_path, errors, command):
    async def script(world, fleet):
        await world.serve_page()
        shown = await (world.ann.start() if command == "new" else world.ann.slash(command))
        if command == "hunt":
            shown = await world.ann.click(shown, "Join the hunt")
        await world.rig(shown, 1, fleet)
        tab = await world.ann.open_board(shown)
        for square in SHOTS:
            await tab.fire(square)
        await tab.type("status")
        await tab.do("hint", game=shown.game_id)
        await tab.now()  # A hint is counted, so the scene is sent again.
        for subject in (f"r{shown.game_id}", ""):
            await tab.do("open", subject=subject)
        assert len(tab.received) == len(SHOTS) + 7 + (command == "new")
        # simcord's clock moves on when an answer is slow, as the day's first par can be.
        yield [re.sub(r'"seconds":\d+', "", text) for text in tab.received]

    one, other = await transcripts(tmp_path, script)
    assert one == other


@pytest.mark.parametrize("salvo", [False, True])
async def test_a_duellists_fleet_and_picks_show_to_neither_opponent_nor_watcher(
    tmp_path, errors, salvo
):
    async def script(world, fleet):
        await world.serve_page()
        board = await world.ann.slash("challenge", opponent=world.bob.actor, salvo=salvo)
        await world.bob.click(board, "Accept")
        ann, bob, cat = [await one.open_board(board) for one in (world.ann, world.bob, world.cat)]

        async def step(action):
            await action
            await world.env.settle()
            for tab in (ann, bob, cat):
                await tab.now()

        await step(ann.type(fleet))
        await step(ann.place())
        await step(bob.place())
        left = {ann: list(reversed([f"{column}8" for column in "ABCDEFGHIJ"])), bob: list(SHOTS)}
        while len(left[tab := ann if ann.scene["step"] == "fire" else bob]) >= tab.scene["due"]:
            if salvo and tab is ann:
                await step(ann.fire("A2" if fleet == FLEETS[0] else "B3", do="pick"))
            await step(tab.fire(*(left[tab].pop(0) for _ in range(tab.scene["due"]))))
        for tab in (bob, cat):
            await tab.type("status")
        assert len(cat.scene["gunners"]) >= 8
        yield bob.received, cat.received
        yield ann.received

    one, other = await transcripts(tmp_path, script)
    assert one[0] == other[0]
    assert one[1] != other[1]


@pytest.mark.parametrize(
    "lines",
    [
        ["POST /sign-in HTTP/1.1", "Content-Length: 100"],
        [
            "GET /socket HTTP/1.1",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {'A' * 22}==",
        ],
    ],
    ids=["sign-in", "socket"],
)
async def test_a_page_that_leaves_in_the_middle_of_a_request_is_no_fault(world, errors, lines):
    link = await world.ann.link(board := await world.ann.start())
    url = URL(link).origin()
    _, writer = await asyncio.open_connection(url.host, url.port)
    writer.write("\r\n".join([*lines, f"Host: {url.host}", f"Origin: {url}", "\r\n"]).encode())
    writer.close()
    assert (await world.ann.open_board(board)).scene["step"] == "fire"
    assert not errors.lines
