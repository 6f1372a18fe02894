"""Making the next move of any stored game, from the buttons in its channel or on the page."""

import asyncio
from contextlib import suppress

from bot.screens.controls import Control
from bot.web.sockets import MESSAGES_A_SECOND
from seabattle.model import Phase
from tests.support.pages import Tab, buttons
from tests.support.process.playing import LONGEST_WAIT, ship_squares_left


def to_sink(match):
    """The squares for this turn: the ships', and then for a salvo any others."""
    side = match.side_to_fire
    open_water = match.game.target_of(side).open_water
    squares = [*match.picks, *ship_squares_left(match, side), *open_water]
    return list(dict.fromkeys(squares))[: match.shots_due]


class Buttons:
    """It knows buttons by their ids, which every release reads alike."""

    name = "from the buttons"

    async def act(self, member, channel, match, squares):
        """Tap one button towards the move, on the newest message that has one."""
        is_raid = match.mode == "raid"
        subject, prefix = (match.event_id, "raid-") if is_raid else (match.id, "")
        wishes = [(subject, prefix + action, detail) for action, detail in _wishes(match, squares)]
        if match.mode == "arena":
            wishes.append((match.event_id, "arena-join", None))
        await _tap(member, channel, wishes)

    async def press(self, member, channel, action, subject):
        await _tap(member, channel, [(subject, action, None)])


async def _tap(member, channel, wishes):
    with suppress(TimeoutError):
        await member.discord.until(lambda: _find(member, channel, wishes), LONGEST_WAIT)
    found = _find(member, channel, wishes)
    assert found, f"{member.name} has none of {wishes} in {channel.seen_by(member)}"
    await member.click(found[0], custom_id=found[1]).answered(LONGEST_WAIT)


def _wishes(match, squares):
    """The actions that lead to a move, each with its detail if that matters, best first."""
    if match.phase is Phase.OFFERED:
        return [("accept", None)]
    if match.phase is Phase.SETUP:
        return [("start", None), ("uncover", None), ("fleet", None)]
    if not (left := [str(one) for one in squares if one not in match.picks]):
        return [("salvo", None)]
    ways_back = [(action, None) for action in ("back", "uncover", "panel")]
    return [("fire", left[0]), ("column", left[0][0]), *ways_back]


def _find(member, channel, wishes):
    for message in reversed(channel.seen_by(member)):
        ids = [one.custom_id for one in message.buttons if one.custom_id and not one.disabled]
        for subject, action, detail in wishes:
            for control in map(Control.parse, ids):
                is_wanted = (control.subject, control.action) == (subject, action)
                if is_wanted and detail in (None, control.detail):
                    return message, str(control)
    return None


class Pages:
    name = "on the page"

    def __init__(self):
        self._tabs = {}

    async def sign_in(self, member, asking):
        """Follow the link in the answer. The member stays signed in, also through an upgrade."""
        screen = (await asking.answered(LONGEST_WAIT)).message
        url, _, code = screen.button("Open board").url.partition("#")
        self._tabs[member] = Tab(url)
        self._tabs[member].patience = LONGEST_WAIT
        assert "subject" in await self._tabs[member].sign_in(code.partition("/")[0])

    async def tab_of(self, member, channel):
        """A tab that has just connected, since one that is silent for long is dropped."""
        if member not in self._tabs:
            await self.sign_in(member, member.slash(channel, "seabattle play"))
        if (tab := self._tabs[member]).socket:
            await tab.socket.close()
        await tab.connect()
        await asyncio.sleep(3 / MESSAGES_A_SECOND)
        return tab

    async def act(self, member, channel, match, squares):
        tab = await self.tab_of(member, channel)
        if match.phase is Phase.OFFERED and member.id not in match.players:
            scene = await tab.do("see-challenge", game=match.id)
        elif match.mode == "raid":
            scene = await tab.do("raid-panel", event=match.event_id)
        else:
            scene = await tab.do("open", subject=f"g{match.id}")
        offered = {one["command"]["do"]: one["command"] for one in buttons(scene)}
        if command := offered.get("accept") or offered.get("uncover"):
            scene = await tab.do(**command)
        if match.phase is not Phase.OFFERED:
            scene = await (tab.place() if match.phase is Phase.SETUP else tab.fire(*squares))
        assert "subject" in scene, f"game {match.id}: {scene}"

    async def press(self, member, channel, action, subject):
        scene = await (await self.tab_of(member, channel)).do(action, event=subject)
        assert "subject" in scene, f"{action}: {scene}"

    async def close(self):
        for tab in self._tabs.values():
            await tab.http.close()
