"""Members who play on the touch board over a line that keeps dropping, and the audit of that."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress

import aiohttp

from tests.support.pages import Tab, number

_CHANCE_OF_A_DROP = 0.1
"""At each shot. The socket is cut with the shot on its way, and the shot is then sent again."""


class PagePlayers:
    def __init__(self, crowd):
        self.rng, self.store, self.bot = crowd.rng, crowd.store, crowd.bot
        self.tabs = {(crowd.discord.add_user("ann"), crowd.guild.add_channel()): None for _ in "ab"}
        self.shown, self.sent = defaultdict(list), defaultdict(set)
        """For each game: the member's shots as a page last showed them, and all that were sent."""
        self.drops = 0

    def start(self):
        return [asyncio.create_task(self._keep_playing(*one)) for one in self.tabs]

    async def audit(self):
        """Every shot that a page showed is stored, in that order, and no other than was sent."""
        for tab in filter(None, self.tabs.values()):
            await tab.http.close()
        for game, sent in self.sent.items():
            match = await self.store.match(game)
            stored = [number(one.square, match.rules.size) for one in match.game.target_of(0).shots]
            assert stored[: len(self.shown[game])] == self.shown[game], f"game {game} lost a shot"
            assert set(stored) <= sent
            assert len(stored) == len(set(stored))
        shots = sum(map(len, self.shown.values()))
        return f"{shots:,} shots on pages are stored once each, through {self.drops:,} cut sockets."

    async def _keep_playing(self, user, channel):
        while True:
            with suppress(OSError, aiohttp.ClientError, ConnectionLost, TimeoutError):
                if tab := self.tabs[user, channel]:
                    await self._play(tab)
                else:
                    await self._sign_in(user, channel)
            await asyncio.sleep(0.05)

    async def _sign_in(self, user, channel):
        panel = (await user.slash(channel, "seabattle new", private=True).answered(2)).message
        if "Open board" in [one.label for one in panel.buttons]:
            answer = (await user.click(panel, "Open board").answered(2)).message
            code = answer.button("Open board").url.partition("#")[2].partition("/")[0]
            tab = Tab(self.bot.env["SEABATTLE_WEB_URL"])
            try:
                tab.subject = (await tab.sign_in(code))["subject"]
            except BaseException:
                await tab.http.close()
                raise
            self.tabs[user, channel], tab.unanswered = tab, None

    async def _play(self, tab):
        answered(await tab.connect())
        await self._do(tab, {"do": "open", "subject": tab.subject})
        while True:
            scene, command = tab.scene, tab.unanswered
            if command is None and scene["step"] == "fire":
                square = number(self.rng.choice(tab.untried), scene["rules"]["size"])
                self.sent[scene["id"]].add(square)
                command = {"do": "fire", "game": scene["id"], "seen": tab.seen, "squares": [square]}
                tab.unanswered = command
                if self.rng.random() < _CHANCE_OF_A_DROP:
                    self.drops += 1
                    await tab.socket.send_json(command)
                    tab.socket._response.close()
                    return
            elif command is None and scene["step"] == "place":
                command = {"do": "confirm", "game": scene["id"], "side": 0, "draft": scene["draft"]}
            await self._do(tab, command or {"do": "rematch", "game": scene["id"]})
            tab.unanswered = None
            await asyncio.sleep(0.03)

    async def _do(self, tab, command):
        answer = answered(await tab.send(json.dumps(command)))
        tab.received.clear()
        if answer["type"] == "game":
            shots = [square for square, _ in answer["waters"][1]["shots"]]
            earlier = self.shown[answer["id"]]
            assert shots[: len(earlier)] == earlier, f"game {answer['id']} lost a shot"
            self.shown[answer["id"]], tab.subject = shots, answer["subject"]
        elif command["do"] == "open":
            raise ConnectionLost
        elif answer["type"] == "note":  # The rematch was started, and its answer was lost.
            await self._do(tab, answer["buttons"][0]["command"])


class ConnectionLost(Exception):
    pass


def answered(message):
    if not isinstance(message, dict):
        raise ConnectionLost
    return message
