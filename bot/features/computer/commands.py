"""`/seabattle new`."""

from discord import app_commands

from seabattle.engine import Level, RuleSet, rules_for
from seabattle.language import marked
from seabattle.model import Mode, NewGame

from ...interactions.commands import choices_of, command
from ...interactions.request import Request
from ..game.starting import RULES_HELP, start


@command("new", marked("Play the computer"))
@app_commands.describe(
    **RULES_HELP,
    level=marked("How well the computer plays"),
    private=marked("Play in a message that only you see? Usually no"),
)
@app_commands.choices(rules=choices_of(RuleSet), level=choices_of(Level))
async def new_command(
    request: Request,
    rules: str = RuleSet.CLASSIC.value,
    level: str | None = None,
    touching: bool | None = None,
    extra_shot: bool | None = None,
    salvo: bool = False,
    private: bool | None = None,
) -> None:
    chosen = rules_for(RuleSet(rules), touching, extra_shot, salvo)
    opponent = Level(level or chosen.default_level)
    await start(
        request, NewGame(Mode.COMPUTER, chosen, opponent, bool(private), public=private is False)
    )
