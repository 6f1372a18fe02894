"""Playing every mode and opening every screen in any language, noting all that is shown."""

import sys
from datetime import timedelta
from typing import NamedTuple

from bot.interactions.actions import ACTIONS
from bot.screens.controls import Control
from bot.words.help import TOPICS
from renderers.drawing import lettering
from seabattle.features.standings.leaderboards import Leaderboard
from tests.support.bot.seasons import choose_prize, score
from tests.support.bot.sonar import options_of, sink
from tests.support.bot.world import DAY, MINUTE, Player, Shown, ships, water

# World's own helpers click by English label.
_ACTIONS = {
    "Start battle": "start",
    "Resign": "resign",
    "Yes, resign": "resign-yes",
    "Accept": "accept",
    "My fleet": "fleet",
}


class Text(NamedTuple):
    text: str
    part: str
    limit: int
    is_public: bool


class Lettering(NamedTuple):
    text: str
    overflows: bool


class AnyLanguagePlayer(Player):
    """Clicks by what a button does, whatever it says."""

    def at(self, channel):
        return AnyLanguagePlayer(self.world, self.actor, channel)

    async def click(self, message, wanted, detail=None):
        return self.answer(await self._click(message, wanted, detail))

    async def type(self, message, text, action="type"):
        opened = await self._click(message, action)
        self.world.seen.note_form(opened.modal)
        return self.answer(await self.actor.submit_modal(opened, {"text": text}))

    def answer(self, result):
        self.world.seen.note_messages(self.world)
        return super().answer(result)

    async def _click(self, message, wanted, detail=None):
        wanted = _ACTIONS.get(wanted, wanted)
        if wanted in ACTIONS:
            labels = [
                label
                for label, button in message.buttons.items()
                if "custom_id" in button
                and not button.get("disabled")
                and (control := Control.parse(button["custom_id"])).action == wanted
                and detail in (None, control.detail)
            ]
            assert labels, (wanted, message.text)
            wanted = labels[0]
        return await self.actor.click(message, label=wanted)


class Seen:
    def __init__(self, monkeypatch):
        self.texts, self.lettering, self.private_duels = set(), set(), set()
        self._watch_lettering(monkeypatch)

    def note_messages(self, world):
        for channel in world.env.backend.messages.values():
            for stored in channel.values():
                shown = Shown(world.env, stored)
                is_public = not (shown.ephemeral or self._is_private_ping(shown))
                self.texts |= {Text(*one, is_public) for one in _parts(shown) if one[0]}
                for custom_id in filter(None, (b.get("custom_id") for b in shown.buttons.values())):
                    assert Control.parse(custom_id).action in ACTIONS

    def note_form(self, modal):
        (field,) = modal["components"]
        parts = [(modal["title"], 45), (field["label"], 45), (field["description"], 100)]
        self.texts |= {Text(text, "form", limit, False) for text, limit in parts}

    def _is_private_ping(self, shown):
        """A private duel's ping is for one reader, and so is in their own language."""
        return any(f"sb:play:{one}:" in str(shown.buttons) for one in self.private_duels)

    def _watch_lettering(self, monkeypatch):
        """Text overflows if it leaves its picture, runs into other text or shrinks too far."""
        write = lettering.write

        def watched(image, at, text, size, *args, room=None, bold=False):
            boxes, paste = image.info.get("boxes", ()), image.paste

            def noting(colour, corner, mask):
                (left, top), (width, height) = corner, mask.size
                box = left, top, left + width, top + height
                is_outside = left < 0 or left + width > image.width
                is_tiny = lettering.fitting_size(text, size, room, bold=bold) < min(size, 14)
                overflows = is_outside or is_tiny or any(_overlap(box, one) for one in boxes)
                self.lettering.add(Lettering(text, overflows))
                image.info["boxes"] = (*boxes, box)
                paste(colour, corner, mask)

            image.paste = noting
            write(image, at, text, size, *args, room=room, bold=bold)
            del image.paste

        for name, module in list(sys.modules.items()):
            if name.startswith("renderers") and getattr(module, "write", None) is write:
                monkeypatch.setattr(module, "write", watched)


def _overlap(one, other):
    return all(min(one[far], other[far]) - max(one[far - 2], other[far - 2]) > 1 for far in (2, 3))


def _parts(shown):
    """Each text, what it is, and Discord's limit. A message of exactly 2,000 has been cut."""
    yield shown.content, "message", 1999
    for file in shown._message.attachments:
        yield file["description"], "alt text", 1024
    for embed in shown.embeds:
        yield embed.title, "card title", 256
        yield embed.description, "card", 4096
        for field in embed.fields:
            yield field.name, "field name", 256
            yield field.value, "field", 1024
    for row in shown._message.components:
        for item in row["components"]:
            yield item.get("label"), "button", 80
            yield item.get("placeholder"), "menu", 150
            for option in item.get("options", ()):
                yield option["label"], "menu entry", 100
                yield option.get("description"), "menu entry's note", 100


async def take_tour(world, seen, members, server, stops=None):
    """Members' Discord is in one language, and the server chooses another."""
    world.seen = seen
    world.speak(members)
    for name in ("ann", "bob", "cat", "admin"):
        player = getattr(world, name)
        setattr(world, name, AnyLanguagePlayer(world, player.actor, player.channel))
    await world.admin.select(await world.admin.slash("seabattle-admin settings"), server)
    by_name = {one.__name__.lstrip("_"): one for one in _STOPS}
    for stop in [by_name[name] for name in stops or by_name]:
        await stop(world, world.ann, world.bob)
        seen.note_messages(world)


async def take_cyrillic_tour(world, seen):
    """Every screen that names a square, with ten ships."""
    world.seen = seen
    ann, admin = (
        AnyLanguagePlayer(world, one.actor, one.channel) for one in (world.ann, world.admin)
    )
    for player, command in ((ann, "settings"), (admin, "seabattle-admin settings")):
        await player.select(await player.slash(command), "ru-Cyrl")
    panel = await ann.select(await ann.slash("new", rules="ten", level="nemesis"), "3")
    await ann.click(await ann.click(panel, "В"), "В3")
    for text in ("А1-А4 А1-А3", "Б1-Л1", "А1-А4 А1-А3 В5-В7 А6-А7 А9-А10 В9-В10 Д1 Ж4 К6 Е9"):
        await ann.type(panel, text, "type-fleet")
    board = await ann.click(await ann.click(panel, "shuffle"), "start")
    for typed in ("А1", "А1", "К10", "А10", "Д11", "?", "status"):
        await ann.type(board, typed)
    await ann.click(await ann.click(board, "hint"), "hint-fire")
    await ann.resign(board)
    await _every_page(ann, await ann.click(board, "review"), "review-page")
    position = await ann.slash("train")
    await ann.click(await ann.click(position, "train-column"), "train-square")
    board = await ann.slash("new", rules="grid", salvo=True)
    await ann.click(await ann.fire(board, "Б2"), "hint")
    await ann.click(await ann.click(board, "Б"), "back")
    await ann.type(board, "А1 А1 Б2")
    await ann.fire(await ann.click(await ann.slash("raid"), "raid-panel"), "Б2")
    await ann.slash("hunt", rules="ten")
    await world.pass_time(11 * MINUTE)
    seen.note_messages(world)


async def _help(world, ann, bob):
    page = await ann.slash("help")
    for topic in TOPICS:
        await ann.select(page, topic)
    for command in ("board", "review", "stats", "games", "leaderboard"):
        await ann.slash(command)


async def _home(world, ann, bob):
    await ann.click(door := await ann.slash("play"), "events")
    await ann.select(await ann.click(door, "play-someone"), "grid")
    await ann.select(await ann.click(door, "computer"), "easy")
    await ann.click(door, "play-computer")
    await ann.slash("play")
    await ann.win(door)
    await ann.click(door, "share")


async def _every_page(player, shown, action):
    """Turn to each page of a message that a button with this action leads to."""
    visited = set()

    def unvisited():
        controls = (Control.parse(shown.buttons[label]["custom_id"]) for label in shown.enabled)
        return {one.detail for one in controls if one.action == action} - visited

    while pages := unvisited():
        visited.add(page := min(pages))
        await player.click(shown, action, page)
    assert visited, shown.text


async def _computer(world, ann, bob):
    panel = await ann.slash("new", level="expert")
    await ann.click(panel, "shuffle")
    await ann.select(panel, "1")
    await ann.type(panel, "A1-A5 A1-A4", "type-fleet")
    await ann.type(panel, "A1-A5 A1-A4 E1-E3 G1-G3 I1-I2", "type-fleet")
    await ann.click(panel, "shuffle")
    board = await ann.click(panel, "start")
    for typed in ("E5", "E5", "K1", "status"):
        await ann.type(board, typed)
    await ann.click(await ann.click(board, "hint"), "hint-fire")
    await ann.click(board, "fleet")
    await ann.click(await ann.slash("new"), "resign-no")
    await bob.click(board, "status")
    await ann.resign(board := await ann.slash("board"))
    await _every_page(ann, await ann.click(board, "review"), "review-page")
    await ann.win(await ann.slash("new", rules="grid", level="easy", private=True))


async def _salvo(world, ann, bob):
    panel = await ann.slash("new", rules="ten")
    await ann.type(panel, "A1", "type-fleet")
    await ann.resign(await ann.click(panel, "start"))
    board = await ann.start(rules="grid", salvo=True)
    await ann.fire(board, "A1")
    await ann.click(board, "hint")
    for typed in ("A1 A1 B2", "A1", "A1 B2 C3"):
        await ann.type(board, typed)
    await ann.resign(board)
    await _every_page(ann, await ann.click(board, "review"), "review-page")


async def _duels(world, ann, bob):
    await bob.click(await ann.slash("challenge", opponent=bob.actor), "decline")
    board, first, second = await world.duel(pace="daily")
    await second.click(board, "fleet")
    await second.click(board, "A")
    await first.fire(board, "A1")
    await first.slash("games")
    await world.pass_time(DAY - 60 * MINUTE)
    world.seen.note_messages(world)
    await world.pass_time(DAY)
    await first.click(board, "rematch")
    board, first, second = await world.duel(rules="grid")
    await world.finish(board, second, first)
    await world.cat.click(await world.cat.click(board, "review"), "review-other")
    board, first, second = await world.duel(rules="grid", salvo=True)
    await first.click(await first.click(board, "A"), "A1")
    await ann.slash("challenge")
    await world.pass_time(11 * MINUTE)


async def _someone(world, ann, bob):
    """A fleet is left and taken, and its finder fires ahead."""
    for player in (ann, bob):
        await player.select(
            await player.click(await player.slash("play"), "play-someone"), "classic"
        )
    choices = await ann.click(await ann.slash("play"), "play-someone")
    await ann.click(await ann.click(choices, "other-servers"), "other-servers")
    for player in (ann, ann, bob):
        panel = await player.click(
            await player.click(await player.slash("play"), "play-someone"), "find-opponent"
        )
        if "sb:start:" in str(panel.buttons):
            await player.click(panel, "start")
        if player is ann:
            spare = panel
    world.seen.private_duels.add(panel.game_id)
    await ann.click(spare, "withdraw-offer")
    await bob.click(await bob.click(panel, "remarks"), "remark", "luck")
    await bob.click(await bob.click(panel, "remarks"), "hear-remarks")
    match = await world.match(panel)
    for square in [*water(match, 0)[:2], *ships(match, 0)]:
        await bob.type(panel, str(square))
    await world.pass_time(3)
    await ann.resign(await ann.click(world.public()[-1], "play"))
    await world.pass_time(3)
    await bob.click(await bob.click(panel, "block"), "block")


async def _one_device(world, ann, bob):
    screen = await ann.slash("pass-and-play", rules="grid")
    await ann.click(screen, "uncover")
    await ann.fire(screen, "A1")
    if (await world.match(screen)).game.turn == 1:
        await ann.click(screen, "uncover")
    await ann.resign(screen)


async def _nemesis(world, ann, bob):
    for _ in range(3):
        panel = await ann.slash("new", level="nemesis")
        await ann.type(panel, "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2", "type-fleet")
        await ann.type(board := await ann.click(panel, "start"), "J10")
        await ann.resign(board)
    await _every_page(ann, await ann.click(board, "review"), "review-page")


async def _hunts(world, ann, bob):
    panel = await ann.slash("hunt", own_fleet=True, rules="grid")
    post = await ann.click(panel, "start")
    await ann.click(post, "join-hunt")
    await world.cat.fire(await world.cat.click(post, "join-hunt"), "A1")
    await sink(bob, await bob.click(post, "join-hunt"))
    for minutes in (1, 10):
        await world.pass_time(minutes * MINUTE)
        world.seen.note_messages(world)


async def _tournament(world, ann, bob):
    post = await ann.slash("tournament", starts="120m")
    await ann.click(post, "tournament-start")
    for player in (ann, bob, world.cat):
        await player.click(post, "tournament-join")
    await ann.click(await ann.click(post, "call-off"), "call-off-no")
    await bob.click(post, "bracket")
    await ann.click(post, "tournament-start")
    for loser in (world.cat, bob):
        await world.pass_time(3)
        await ann.click(post, "bracket")
        await loser.click(await loser.slash("resign"), "resign-yes")
    await world.pass_time(3)


async def _server_settings(admin):
    night = await admin.slash("seabattle-admin night")
    await admin.click(await admin.type(night, "21:00", "night-time"), "night", "book.4.arena")
    settings = await admin.type(await admin.slash("seabattle-admin settings"), "UTC", "server-zone")
    await admin.click(await admin.click(settings, "daily-post"), "server-choice")


async def _raid_and_arena(world, ann, bob):
    board = await ann.slash("raid", rules="grid")
    panel = await ann.click(board, "raid-panel")
    for square in ("A1", "B2"):
        await ann.fire(panel, square)
    await bob.click(board, "raid-status")
    await _server_settings(AnyLanguagePlayer(world, world.admin.actor, world.channel))
    await world.admin.slash("seabattle-admin night-off")
    post = await ann.slash("arena", rules="grid", minutes=15)
    panels = {one: await one.click(post, "arena-join") for one in (ann, bob)}
    await world.pass_time(3)
    for player, panel in panels.items():
        if "A" in panel.enabled:
            await player.type(panel, "A1")
    await bob.resign(panels[bob])
    await bob.click(panels[bob], "arena-pause")
    await world.admin.click(await world.admin.click(post, "arena-table"), "arena-call-off")
    for seconds in (15 * MINUTE, 3, DAY, 3, 3):
        await world.pass_time(seconds)


async def _daily(world, ann, bob):
    for options in ({"time": "noon-ish"}, {"timezone": "IST"}, {"time": "9:00"}):
        await world.admin.slash("seabattle-admin daily", **options)
    await world.pass_time(DAY)
    await sink(ann, board := await ann.slash("daily"))
    await ann.click(board, "share")
    await ann.click(await ann.click(board, "remind"), "remind")
    await ann.click(await ann.slash("settings"), "remind")
    await world.pass_time(MINUTE)
    midnight = world.env.now().replace(hour=0, minute=0)
    await world.go_to((midnight + timedelta(hours=46)).isoformat())
    await world.pass_time(3)
    await world.admin.slash("seabattle-admin check")
    await world.admin.slash("seabattle-admin end", player=bob.actor)


async def _tables(world, ann, bob):
    page = await ann.slash("leaderboard")
    for board in Leaderboard:
        await ann.select(page, board.value)
    await bob.select(page, Leaderboard.MONTH.value)
    await ann.slash("stats")


async def _seasons(world, ann, bob):
    """A month closes an hour after a post, with Ann's very low score at the top."""
    admin = world.admin
    await admin.slash("seabattle-admin daily", time="1:00")
    await choose_prize(world, world.prize_role())
    await world.go_to("2026-01-31T12:00Z")
    for player, shots in ((ann, 20), (bob, 40), (world.cat, 50)):
        await score(player, shots, 30)  # The 31st is a Sonar, on which no score is too low.
    for moment in ("2026-02-01T01:00Z", "2026-02-01T02:00Z", "2026-02-02T03:00Z"):
        await world.go_to(moment)
        world.seen.note_messages(world)
    await bob.click(world.public()[-1], "page")
    for month in ("2026-01", "2025-01", "2027-01", "?"):
        await ann.slash("leaderboard", season=month)
    await ann.slash("stats")


async def _moderation(world, ann, bob):
    admin = world.admin
    await admin.slash("seabattle-admin export")
    listed = await admin.click(await admin.slash("seabattle-admin check"), "low-scores")
    await admin.click(await admin.click(listed, "strike"), "strike")
    for options in ({"date": "?"}, {"date": "#2"}, {"undo": True}):
        await admin.slash("seabattle-admin strike", player=bob.actor, **options)
    await admin.slash("seabattle-admin exclude")
    excluded = await admin.slash("seabattle-admin exclude", player=bob.actor)
    await admin.slash("seabattle-admin exclude")
    await sink(bob, await bob.slash("daily"))
    await admin.click(excluded, "exclude")


async def _coach(world, ann, bob):
    await _every_page(ann, await ann.slash("stats"), "stats-page")
    await ann.click(await ann.slash("games"), "finished")
    position = await ann.slash("train")
    for _ in range(4):
        await ann.click(await ann.click(position, "train-column"), "train-square")
        await ann.click(position, "train-next")
    await ann.type(position, "Z9", "train-type")


async def _sonar(world, ann, bob):
    """A Monday's daily, practice with a hint and misses, the archive, and a shared profile."""
    await sink(ann, await ann.slash("daily"), misses=2)
    await ann.click(await ann.slash("stats"), "stats-page", "sonar")
    await world.pass_time(3 * DAY)
    profile = await ann.slash("stats")
    board = await world.press(ann, profile, "sb:sonar:0:0:hard")
    await ann.click(await ann.click(board, "hint"), "hint-fire")
    await sink(ann, board := await ann.slash("board"), misses=7)
    await _every_page(ann, await ann.click(board, "review"), "review-page")
    month = await ann.click(profile, "archive")
    await sink(ann, await ann.select(month, min(options_of(month))))
    await ann.click(await ann.slash("stats"), "share-profile")


async def _account(world, ann, bob):
    await ann.click(await ann.slash("settings"), "setting", "text-mode")
    await ann.click(await ann.start(rules="grid"), "hint")
    await ann.slash("review")
    await ann.click(await ann.click(await ann.slash("data"), "erase"), "erase-yes")
    await world.admin.slash("seabattle-admin daily-off")


_STOPS = (
    *(_help, _home, _computer, _salvo, _nemesis, _duels, _someone, _one_device, _hunts),
    *(_tournament, _raid_and_arena, _daily, _tables, _seasons, _moderation, _coach, _sonar),
    _account,
)
