"""The crowd's open hunts: members who post and hunt fleets between kills, and their audit."""

import re
from collections import Counter, defaultdict

from renderers import describe_fleet
from seabattle.engine import RuleSet, parse_fleet, rules_for
from tests.support.process.events import keys_on
from tests.support.process.playing import control_of, ship_squares_left

JOIN = "Join the hunt"
_SHOTS_SHOWN = re.compile(r"(\d+) shots?")
_ROW = re.compile(r"(sailor\d+) · (\d+) shots")


class HuntPlayers:
    """One channel has random fleets, and another has fleets that a member hides."""

    def __init__(self, crowd):
        self.crowd, self.store, self.rng = crowd, crowd.store, crowd.rng
        self.channels = [crowd.guild.add_channel() for _ in range(2)]
        """Every channel whose hunts are audited. Others may add theirs."""
        self._hunters = defaultdict(lambda: [self._new_member() for _ in range(3)])
        """For each hunt: one who leaves after a shot, and two who sink the fleet."""
        self._hider = self._new_member()

    def works(self):
        return list(map(self._play, self.channels[:2]))

    async def happened(self):
        closed = [row for row in await self.store.events("hunt", "hunt_fleets") if row.closed_at]
        grids = [row.is_hand_placed for row in closed if row.rule_set == RuleSet.GRID]
        return {"random hunts closed": grids.count(False), "hidden hunts closed": sum(grids)}

    async def audit(self):
        """With the bot running: close every hunt, and check its post against the stored games."""
        await self.end_time_of("true")
        await self.store.until(
            "events", lambda rows: all(row.closed_at for row in rows if row.kind == "hunt")
        )
        await self.store.hurry("posts", "refresh_at")
        await self.store.until("posts", lambda rows: not any(row.refresh_at for row in rows))
        hunts = {row.id: row for row in await self.store.events("hunt", "hunt_fleets")}
        posts = [post for channel in self.channels for post in _posts(channel)]
        posted = Counter(control_of(post).subject for post in posts)
        recorded = await self.store.posts("hunt")
        assert posted == Counter(recorded.keys()), "hunt posts"
        assert {post.id for post in posts} == set(recorded.values())
        goes = await self.store.matches("mode = 'hunt'")
        listed = await self.store.rows("event_members")
        entered = {row.game_id: row for row in listed if row.event_id in hunts and row.game_id}
        assert entered.keys() == {go.id for go in goes}, "a member has had two goes"
        for post in posts:
            hunt = hunts[control_of(post).subject]
            own = [go for go in goes if entered[go.id].event_id == hunt.id]
            await self._check(post, hunt, own)
        hidden = await self.store.rows("games", "ending = 'hidden'")
        by_hand = [row for row in hunts.values() if row.is_hand_placed and row.id in recorded]
        assert sorted(row.fleet_0 for row in hidden) == sorted(row.fleet for row in by_hand)

    async def _check(self, post, hunt, goes):
        fleet = parse_fleet(hunt.fleet, rules_for(RuleSet(hunt.rule_set)))
        assert describe_fleet(fleet) in post.content
        scores = {go.seats[0].name: str(go.shots_fired) for go in goes if go.winner is not None}
        assert dict(_ROW.findall(post.content)) == scores, f"hunt {hunt.id} has wrong standings"
        for go in goes:
            assert go.is_over
            assert go.game.fleets[1] == fleet
            for board in post.channel.stored.values():
                if board.ephemeral and board.buttons and control_of(board).subject == go.id:
                    shown = map(int, _SHOTS_SHOWN.findall(board.content))
                    assert max(shown, default=0) <= go.shots_fired, f"game {go.id} lost a shot"

    async def _play(self, channel):
        while True:
            if action := await self._act(channel):
                await self.crowd.attempt(action)
            await self.crowd.think()

    async def _act(self, channel):
        posts = _posts(channel)
        if not posts or posts[-1].buttons[0].label != JOIN:
            return self._post_a_hunt(channel)
        hunt_id = control_of(posts[-1]).subject
        listed = await self.store.rows("event_members", f"event_id = {hunt_id}")
        goes = {row.user_id: row.game_id for row in listed if row.game_id}
        for number, member in enumerate(self._hunters[hunt_id]):
            go = member.id in goes and await self.store.match(goes[member.id])
            if go and (go.is_over or (number == 0 and go.shots_fired)):
                continue
            # A typed shot is taken only once its game has been shown.
            if go and any(one.viewer is member and keys_on(one) for one in channel.stored.values()):
                return member.slash(channel, "seabattle fire", square=str(self._aim(go)))
            return member.click(posts[-1], custom_id=f"sb:join-hunt:{hunt_id}:0:")
        await self.end_time_of(f"id = {hunt_id}")
        return None

    def _post_a_hunt(self, channel):
        if channel is self.channels[0]:
            return self._new_member().slash(channel, "seabattle hunt", rules="grid")
        shown = [one for one in channel.stored.values() if one.viewer is self._hider]
        labels = [button.label for button in shown[-1].buttons] if shown else []
        if "Start battle" in labels and self.rng.random() < 0.8:  # Or else a fresh panel.
            return self._hider.click(shown[-1], "Start battle")
        return self._hider.slash(channel, "seabattle hunt", rules="grid", own_fleet=True)

    def _aim(self, go):
        """Mostly at a ship, so that a hunt takes only a few lives."""
        squares = ship_squares_left(go, 0) if self.rng.random() < 0.9 else go.rules.squares
        return self.rng.choice([one for one in squares if one not in go.game.target_of(0).tried])

    async def end_time_of(self, condition):
        """In place of waiting ten minutes."""
        await self.store.run(
            "UPDATE events SET timer_since = 0, deadline = 0, wake_at = 0 "
            f"WHERE kind = 'hunt' AND closed_at IS NULL AND deadline > 0 AND {condition}"
        )

    def _new_member(self):
        return self.crowd.discord.add_user(self.crowd.new_name())


def _posts(channel):
    return [message for message in channel.messages if not message.ephemeral and message.buttons]
