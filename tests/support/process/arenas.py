"""The crowd's arenas, one by buttons and one on pages, and the recount of their points."""

from collections import Counter

from seabattle.features.events.arena import ARENA
from tests.support.process.events import post_with
from tests.support.process.members import FRONT_ENDS, Group, Member
from tests.support.process.playing import control_of

_FEWEST_GAMES = 4
"""An arena is ended once it has had so many, and a win on a streak."""
_CHANCES_OF_A_MISS = 0.02, 0.4, 0.4
"""Of its three players. One is much the best, so that there are streaks."""


def wins_in(games):
    """The winner of each finished game, and the points that the rules give for it."""
    wins, streaks = [], Counter()
    for game in sorted((one for one in games if one.winner is not None), key=lambda one: one.id):
        winner, loser = (game.player_0, game.player_1)[:: -1 if game.winner else 1]
        wins.append((winner, 4 if streaks[winner] >= 2 else 2))
        streaks[winner], streaks[loser] = streaks[winner] + 1, 0
    return wins


def check_arena(arena, games, entrants):
    """Its table and its champions follow from the games that counted."""
    points, wins = Counter(), wins_in(games)
    for winner, earned in wins:
        points[winner] += earned
    ended = [one for one in games if one.winner is not None]
    played = Counter(user for one in ended for user in (one.player_0, one.player_1))
    for column, counted in (
        ("score", points),
        ("won", Counter(one for one, _ in wins)),
        ("played", played),
    ):
        kept = {row.user_id: getattr(row, column) for row in entrants if getattr(row, column)}
        assert kept == counted, f"arena {arena.id} has {column} {kept}, and not {counted}"
    best = {user for user, score in points.items() if score == max(points.values())}
    champions = {row.user_id for row in entrants if row.is_champion}
    assert champions == (best if arena.stage == "finished" else set()), arena


class ArenaPlayers(Group):
    def __init__(self, crowd):
        super().__init__(crowd)
        self.channels = [crowd.guild.add_channel() for _ in FRONT_ENDS]
        self.players = [
            Entrant(self, channel, chance, on_page=channel is self.channels[1])
            for channel in self.channels
            for chance in _CHANCES_OF_A_MISS
        ]
        self._last_counted = {}
        """For each arena that was ended: its last game in time."""

    def works(self):
        return [*super().works(), *map(self._organise, self.channels)]

    async def happened(self):
        arenas, games = await self.store.events(ARENA), await self._counted_games()
        wins = [won for arena in arenas for won in wins_in(_of(arena, games))]
        found = {f"arena shots {one}": self.counts[f"arena shots {one}"] for one in FRONT_ENDS}
        for channel, where in zip(self.channels, FRONT_ENDS, strict=True):
            ended = (row for row in games if row.winner is not None)
            found[f"arena games finished {where}"] = sum(r.channel_id == channel.id for r in ended)
        return found | {
            "arena wins on a streak": sum(points == 4 for _winner, points in wins),
            "arenas finished": sum(one.stage == "finished" for one in arenas),
        }

    async def audit(self):
        """With the bot running: each arena has one post, and its points follow from its games."""
        await self.store.hurry("posts", "refresh_at")
        await self.store.until("posts", lambda rows: not any(r.refresh_at for r in rows))
        matches = await self.store.matches(f"mode = '{ARENA}'")
        self.check_shots(matches)
        playing = [user for one in matches if not one.is_over for user in one.players]
        assert len(playing) == len(set(playing)), "a member is in two arena games"
        messages = (one for channel in self.channels for one in channel.messages)
        posted = Counter(button.custom_id for one in messages for button in one.buttons)
        games, entrants = await self._counted_games(), await self.store.rows("event_members")
        for arena in await self.store.events(ARENA):
            assert posted[f"sb:arena-table:{arena.id}:0:"] == 1, arena
            check_arena(arena, _of(arena, games), _of(arena, entrants))

    async def _counted_games(self):
        ended = {row.id for row in await self.store.rows("events", "deadline = 0")}
        last = {arena: game for arena, game in self._last_counted.items() if arena in ended}
        rows = await self.store.rows("games", f"mode = '{ARENA}'")
        return [row for row in rows if row.id <= last.get(row.event_id, row.id)]

    async def _organise(self, channel):
        """Open one arena after another."""
        organiser = self.discord.add_user("organiser")
        while True:
            if post := post_with(channel, "Join"):
                await self._end_if_played(control_of(post).subject)
            else:
                await self.crowd.attempt(organiser.slash(channel, "seabattle arena", rules="grid"))
            await self.crowd.think()

    async def _end_if_played(self, arena):
        """In place of waiting half an hour. It is between games, so it is clear which counted."""
        if any(row.event_id == arena for row in self.crowd.open_games):
            return
        games = await self.store.rows("games", f"event_id = {arena}")
        wins = wins_in(games)
        if len(wins) < _FEWEST_GAMES or all(points < 4 for _winner, points in wins):
            return
        if await self.store.rows("events", f"id = {arena} AND deadline > 0"):
            self._last_counted[arena] = last = max(row.id for row in games)
            await self.store.run(
                f"UPDATE events SET timer_since = 0, deadline = 0, wake_at = 0 WHERE id = {arena} "
                f"AND NOT EXISTS (SELECT 1 FROM games WHERE event_id = {arena} "
                f"AND (ended_at IS NULL OR id > {last}))"
            )


class Entrant(Member):
    chance_of_a_phrase, is_on_the_clock = 0, True

    def __init__(self, group, channel, chance_of_a_miss, *, on_page):
        super().__init__(group, channel, on_page=on_page)
        self.chance_of_a_miss, self._joined = chance_of_a_miss, None

    def kind_of_shot(self, is_ahead):
        return "arena shots"

    async def step(self):
        if self.match:
            row = next((one for one in self.games if one.id == self.match.id), None)
            if row is None:
                self.get_up()
            elif self.crowd.match_of(row).side_to_fire != self.side:
                return
        was_playing = self.match is not None
        await super().step()
        if was_playing:
            await self.crowd.look_at_games()  # The turn may have passed.

    async def seek(self):
        if self.on_page and not self.tab:
            await self.sign_in()
        elif (post := post_with(self.channel, "Join")) and post is not self._joined:
            arena = control_of(post).subject
            if self.tab:
                await self.do("arena-join", event=arena)
            else:
                await self.show(self.user.click(post, "Join"))
            own = f"event_id = {arena} AND user_id = {self.user.id} AND number IS NOT NULL"
            self._joined = post if await self.store.rows("event_members", own) else None


def _of(arena, rows):
    return [row for row in rows if row.event_id == arena.id]
