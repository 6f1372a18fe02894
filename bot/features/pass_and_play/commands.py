"""`/seabattle pass-and-play`, and lifting the cover."""

from discord import app_commands

from seabattle.engine import BATTLE_RULE_SETS, RuleSet, rules_for
from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.language import marked
from seabattle.model import NewGame

from ...interactions.actions import action
from ...interactions.commands import choices_of, command
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ..play.entering import clicked_game, update_board
from ..play.starting import RULES_HELP, start


@command("pass-and-play", marked("Two players on one device"))
@app_commands.describe(**RULES_HELP)
@app_commands.choices(rules=choices_of(BATTLE_RULE_SETS))
async def pass_and_play_command(
    request: Request,
    rules: str | None = None,
    touching: bool | None = None,
    extra_shot: bool | None = None,
    salvo: bool | None = None,
) -> None:
    chosen = rules_for(RuleSet(rules or RuleSet.CLASSIC), touching, extra_shot, bool(salvo))
    has_no_options = all(one is None for one in (rules, touching, extra_shot, salvo))
    await start(request, NewGame(PASS_AND_PLAY, chosen, private=True), or_resume=has_no_options)


@action("uncover", "dismissed")
async def uncover(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if not session.view.is_private:
            raise UnknownControl
        await (
            session.lift_cover(session.side)
            if control.detail == str(session.side)
            else session.cover()
        )
        await update_board(request, session)
