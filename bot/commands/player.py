"""`/seabattle`, and the challenge in a member's context menu."""

from discord import app_commands

from bot.commands.group import Commands, Interaction, Someone, choices, choices_of
from bot.desk import Desk
from bot.handlers import (
    account,
    analysis,
    daily,
    duels,
    firing,
    looking,
    resigning,
    standing,
    starting,
)
from seabattle.engine import CLASSIC, Level, RuleSet, rules_for
from seabattle.sessions.challenges import Terms
from seabattle.sessions.leaderboards import Leaderboard
from seabattle.sessions.model import Pace

_RULES_HELP = {
    "rules": "classic: 10×10, place your own fleet (default). grid: a quick 7×7",
    "touching": "May ships touch? Usually no in Classic, yes in Grid",
    "extra_shot": "Fire again after a hit? Usually no in Classic, yes in Grid",
}


class PlayerCommands(Commands):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk,
            name="seabattle",
            description="Play Sea Battle",
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )

    @app_commands.command(description="Play the computer")
    @app_commands.describe(**_RULES_HELP, level="How well the computer plays")
    @app_commands.choices(rules=choices_of(RuleSet), level=choices_of(Level))
    async def new(
        self,
        interaction: Interaction,
        rules: str = RuleSet.CLASSIC.value,
        level: str | None = None,
        touching: bool | None = None,
        extra_shot: bool | None = None,
    ) -> None:
        chosen = rules_for(RuleSet(rules), touching, extra_shot)
        strength = Level(level or chosen.default_level)
        await self.serve(interaction, lambda call: starting.new(call, chosen, strength))

    @app_commands.command(description="Fire at a square")
    @app_commands.describe(square="Such as B4. Or type status to have both fleets read out")
    async def fire(self, interaction: Interaction, square: str) -> None:
        await self.serve(interaction, lambda call: firing.command(call, square))

    @fire.autocomplete("square")
    async def _squares(self, interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        return choices(
            await self.desk.suggest(interaction, lambda call: firing.suggestions(call, text))
        )

    @app_commands.command(description="Challenge a member, or anyone, to a duel")
    @app_commands.describe(
        **_RULES_HELP,
        opponent="Leave this out to let anyone accept",
        pace="live: 2 minutes a turn (default). daily: 24 hours a turn",
        rated="Does it move ratings? Usually yes",
    )
    @app_commands.choices(rules=choices_of(RuleSet), pace=choices_of(Pace))
    async def challenge(
        self,
        interaction: Interaction,
        opponent: Someone | None = None,
        rules: str = RuleSet.CLASSIC.value,
        touching: bool | None = None,
        extra_shot: bool | None = None,
        pace: str = Pace.LIVE.value,
        rated: bool = True,
    ) -> None:
        terms = Terms(rules_for(RuleSet(rules), touching, extra_shot), Pace(pace), rated)
        await self.serve(interaction, lambda call: duels.challenge(call, opponent, terms))

    @app_commands.command(name="pass-and-play", description="Two players on one device")
    @app_commands.describe(**_RULES_HELP)
    @app_commands.choices(rules=choices_of(RuleSet))
    async def pass_and_play(
        self,
        interaction: Interaction,
        rules: str = RuleSet.CLASSIC.value,
        touching: bool | None = None,
        extra_shot: bool | None = None,
    ) -> None:
        chosen = rules_for(RuleSet(rules), touching, extra_shot)
        await self.serve(interaction, lambda call: starting.pass_and_play(call, chosen))

    @app_commands.command(description="Hunt today's fleet, the same for everyone")
    async def daily(self, interaction: Interaction) -> None:
        await self.serve(interaction, daily.play)

    @app_commands.command(description="Bring your board to the bottom of the channel")
    async def board(self, interaction: Interaction) -> None:
        await self.serve(interaction, looking.board)

    @app_commands.command(description="See your own ships, in private")
    async def fleet(self, interaction: Interaction) -> None:
        await self.serve(interaction, looking.fleet_command)

    @app_commands.command(description="Have both fleets read out in words")
    async def status(self, interaction: Interaction) -> None:
        await self.serve(interaction, looking.status_command)

    @app_commands.command(description="See the likeliest square, against the computer")
    async def hint(self, interaction: Interaction) -> None:
        await self.serve(interaction, analysis.hint_command)

    @app_commands.command(description="Give up your game in this channel")
    async def resign(self, interaction: Interaction) -> None:
        await self.serve(interaction, resigning.resign_command)

    @app_commands.command(description="Go over your last game: skill, luck and advice")
    async def review(self, interaction: Interaction) -> None:
        await self.serve(interaction, analysis.review_command)

    @app_commands.command(description="Records, ratings and streaks")
    @app_commands.describe(player="Whose to show. Usually your own")
    async def stats(self, interaction: Interaction, player: Someone | None = None) -> None:
        await self.serve(interaction, lambda call: standing.stats(call, player))

    @app_commands.command(description="Who is best in this server")
    @app_commands.describe(board="Which one to open first")
    @app_commands.choices(board=choices_of(Leaderboard))
    async def leaderboard(self, interaction: Interaction, board: str | None = None) -> None:
        first = Leaderboard(board) if board else None
        await self.serve(interaction, lambda call: standing.leaderboard(call, first))

    @app_commands.command(description="Text mode, pings and leaderboards")
    async def settings(self, interaction: Interaction) -> None:
        await self.serve(interaction, account.settings)

    @app_commands.command(description="Download or delete what is stored on you")
    async def data(self, interaction: Interaction) -> None:
        await self.serve(interaction, account.data)

    @app_commands.command(description="Rules, controls, levels and tips")
    async def help(self, interaction: Interaction) -> None:
        await self.serve(interaction, account.show_help)


def challenge_menu(desk: Desk) -> app_commands.ContextMenu:
    async def challenge(interaction: Interaction, member: Someone) -> None:
        terms = Terms(CLASSIC, Pace.LIVE, rated=True)
        await desk.serve(
            interaction, "challenge", lambda call: duels.challenge(call, member, terms)
        )

    return app_commands.ContextMenu(
        name="Challenge to Sea Battle",
        callback=challenge,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
    )
