"""The crowd's Sonar: the daily, hunts, practice and the archive, by buttons and on pages."""

from datetime import UTC, datetime, timedelta

from seabattle.engine import RuleSet
from seabattle.features.daily import ARCHIVE, DAILY
from seabattle.features.events.hunt import HUNT
from seabattle.features.sonar import PRACTICE
from tests.support.process.events import post_with
from tests.support.process.hunts import JOIN
from tests.support.process.members import FRONT_ENDS, Group, Member
from tests.support.process.playing import control_of


class TwoDates:
    """Two zones that are a day apart, and over an hour from midnight. The earlier has a Sonar."""

    def __init__(self):
        now = datetime.now(UTC)
        hours = 12 if (now.hour + 12) % 24 < 22 else 14
        self.classic_zone, self.sonar_zone = f"UTC+{hours}", f"UTC-{24 - hours}"
        self.sonar_day = (now + timedelta(hours=hours - 24)).date()


class SonarPlayers(Group):
    """They have a server of their own, in which today's daily is a Sonar."""

    def __init__(self, crowd):
        super().__init__(crowd)
        self.guild = self.discord.add_guild()
        self.players = [
            kind(self, self.guild.add_channel(), on_page=on_page)
            for kind in (DailyPlayer, Hunter, Practiser, Historian)
            for on_page in (False, True)
        ]
        crowd.hunts.channels += [one.channel for one in self.players if one.mode == HUNT]

    async def happened(self):
        rows = await self.store.rows("games", f"guild_id = {self.guild.id}")
        sunk = [row for row in rows if row.ending == "sunk" and row.rule_set == RuleSet.SONAR]
        found = {}
        for one in self.players:
            where = FRONT_ENDS[one.on_page]
            shots = f"{one.kind_of_shot(False)} {where}"
            found[shots] = self.counts[shots]
            found[f"{one.title} finished {where}"] = sum(
                (row.mode, row.channel_id) == (one.mode, one.channel.id) for row in sunk
            )
        return found

    async def audit(self):
        """Their shots are stored, and each date's daily has one fleet, in the archive too."""
        games = await self.store.matches(f"guild_id = {self.guild.id}")
        self.check_shots(games)
        dated = {(one.day, one.rules, one.game.fleets[1]) for one in games if one.day}
        assert len(dated) == len({day for day, *_ in dated}), "a date had two fleets"
        under_way = [one.players for one in games if one.mode == PRACTICE and not one.is_over]
        assert len(under_way) == len(set(under_way)), "a member has two practice games"


class Soloist(Member):
    chance_of_a_miss, chance_of_a_phrase = 0.05, 0
    mode = title = None

    def kind_of_shot(self, is_ahead):
        return f"shots in {self.title}"

    async def seek(self):
        if not self.on_page:
            await self.begin_by_buttons()
        elif self.tab:
            await self.begin_on_page()
        else:
            await self.sign_in()


class DailyPlayer(Soloist):
    mode, title = DAILY, "Sonar dailies"

    def get_up(self):
        """A member has one go a day, so another takes their place."""
        super().get_up()
        self.user, self.tab, self.screen = self.group.discord.add_user(self.name), None, None

    async def begin_by_buttons(self):
        await self.show(self.user.slash(self.channel, "seabattle daily"))

    async def begin_on_page(self):
        await self.do("today")


class Hunter(Soloist):
    mode, title = HUNT, "Sonar hunts"

    async def seek(self):
        """Post a hunt, join it, and once the fleet is sunk, close it."""
        if not (post := post_with(self.channel, JOIN)):
            await self.show(self.user.slash(self.channel, "seabattle hunt", rules="sonar"))
            return
        self._post, hunt = post, control_of(post).subject
        if await self.store.rows("games", f"event_id = {hunt} AND ended_at IS NOT NULL"):
            await self.crowd.hunts.end_time_of(f"id = {hunt}")
        elif JOIN in [one.label for one in post.buttons]:
            await super().seek()

    async def begin_by_buttons(self):
        await self.show(self.user.click(self._post, JOIN))

    async def begin_on_page(self):
        await self.do("join-hunt", event=control_of(self._post).subject)


class Practiser(Soloist):
    mode, title = PRACTICE, "Sonar practice games"

    async def begin_by_buttons(self):
        await self.show(self.user.slash(self.channel, "seabattle new", rules="sonar"))

    async def begin_on_page(self):
        await self.do("sonar", level=self.rng.choice([None, "medium", "hard"]))


class Historian(Soloist):
    mode, title = ARCHIVE, "Sonars from the archive"

    @property
    def _day(self):
        return str(self.crowd.dates.sonar_day - timedelta(weeks=1 + len(self._done) % 2))

    async def begin_by_buttons(self):
        menus = self.screen.selects if self.screen else []
        days = [[option["value"] for option in menu["options"]] for menu in menus]
        if found := [at for at, listed in enumerate(days) if self._day in listed]:
            await self.show(self.user.select(self.screen, self._day, index=found[0]))
        elif self.labels:
            await self.show(self.user.click(self.screen, custom_id=f"sb:archive:0:0:{self._day}"))
        else:
            await self.show(self.user.slash(self.channel, "seabattle stats"))

    async def begin_on_page(self):
        await self.do("past-daily", day=self._day)
