"""The steps that no crawl reaches, since each needs a game or an event at just the right stage."""

from benchmarks.walk.discord_steps import InDiscord
from benchmarks.walk.page_steps import OnPage
from bot.screens.controls import Control
from seabattle.engine import GRID
from seabattle.features.events.event import Stage
from tests.support.process.playing import Store, control_of, start

_AGAIN = {"arena": "arena-again", "hunt": "new-hunt", "raid": "raid-again"}
_AGAIN |= {"tournament": "tournament-again"}
_ON_EVENTS = {"arena": ("arena-join", "arena-pause"), "hunt": ("join-hunt",)}
_ON_EVENTS |= {"raid": ("raid-panel",), "tournament": ("tournament-join", "bracket")}


async def take_rare_steps(crawler, guild, users, boards, posts):
    """`boards` and `posts` are the round's games and crowded events, by name."""
    ann, bob = (InDiscord(crawler, one, guild.add_channel()) for one in users[:2])
    await _set_up_and_fire(ann)
    await _on_games(ann, bob, boards)
    await _on_events(bob, posts)
    await _organise(InDiscord(crawler, ann.user, guild.add_channel()), bob.user, users[2:])
    for kind, action in _AGAIN.items():
        await _open_another(InDiscord(crawler, ann.user, guild.add_channel()), kind, action)


async def _set_up_and_fire(player):
    user, channel = player.user, player.channel
    panel = (await user.slash(channel, "seabattle new")).message
    game = control_of(panel).subject
    await player.press(panel, Control("move", game, 0, "0.0.turn")).take()
    (form,) = await player.press(panel, Control("type-fleet", game, 1, "0.")).take()
    await form.take()
    board = await start(user, channel.guild.add_channel(), level="expert")
    await player.press(board, Control("fire-in", control_of(board).subject, 0, "E5")).take()
    asked = await user.slash(channel.guild.add_channel(), "seabattle new", rules="grid", salvo=True)
    game = control_of(board := asked.messages[0]).subject
    salvo = ".".join(map(str, GRID.squares[: GRID.opening_salvo]))
    for action, squares in (("fire", "A1"), ("unpick", "A1"), ("salvo", salvo)):
        await player.press(board, Control(action, game, 0, squares)).take()


async def _on_games(ann, bob, boards):
    game = {name: control_of(board).subject for name, board in boards.items()}
    home = (await ann.user.slash(ann.channel, "seabattle play")).message
    link = (await ann.user.click(home, custom_id=str(Control("invite")))).message
    invited = control_of(link).subject
    await ann.press(link, Control("invitation", invited)).take()
    await bob.press(boards["private duel"], Control("block", game["private duel"], 1)).take()
    challenge = (await bob.user.slash(ann.channel, "seabattle challenge")).messages[0]
    await _on_page(
        ann,
        {"do": "invitation", "game": invited},
        {"do": "block", "game": game["private duel"], "on": False},
        {"do": "see-challenge", "game": control_of(challenge).subject},
        {"do": "review-other", "game": game["duel"], "side": 1},
        {"do": "replay"},
    )


async def _on_events(member, posts):
    for kind, verbs in _ON_EVENTS.items():
        player = InDiscord(member.crawler, member.user, posts[kind].channel)
        event = control_of(posts[kind]).subject
        await _on_page(player, *({"do": verb, "event": event} for verb in verbs))
    post = posts["tournament"]
    await member.press(post, Control("tournament-play", control_of(post).subject)).take()


async def _organise(host, entrant, others):
    user, channel = host.user, host.channel
    post = (await user.slash(channel, "seabattle tournament")).message
    event = control_of(post).subject
    for one in (user, entrant, *others):
        await one.click(post, "Join")
    await host.press(post, Control("tournament-page", event)).take()
    await host.choose(post, Control("tournament-remove", event), str(others[0].id)).take()
    await _on_page(
        host,
        {"do": "tournament-remove", "event": event, "entrant": str(entrant.id)},
        {"do": "tournament-leave", "event": event},
        {"do": "tournament-start", "event": event},
        {"do": "call-off", "event": event},
    )
    post = (await user.slash(channel, "seabattle arena")).message
    (yes, _no) = await host.press(post, Control("arena-call-off", control_of(post).subject)).take()
    await yes.take()


async def _open_another(player, kind, action):
    post = (await player.user.slash(player.channel, f"seabattle {kind}")).message
    event, store = control_of(post).subject, Store(player.crawler.bench.bot)
    finish = f"UPDATE events SET stage = '{Stage.CALLED_OFF}', wake_at = NULL WHERE id >= {event}"
    await store.run(finish)
    await _on_page(player, {"do": action, "event": event})
    await player.press(post, Control(action, event)).take()
    await store.run(finish)  # A member may host only so many at once.


async def _on_page(player, *commands):
    page = OnPage(player.crawler, player.user, player.channel)
    for command in commands:
        await page.step(**command).take()
    await page.close()
