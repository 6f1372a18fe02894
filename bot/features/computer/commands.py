"""`/seabattle new`, and the buttons that choose the level, the rules and who sees the game."""

from discord import app_commands

from seabattle.engine import Level, Rules, RuleSet, rules_for
from seabattle.features.computer import COMPUTER_MODE
from seabattle.language import marked
from seabattle.members import preferences
from seabattle.model import NewGame, PlayerAction
from seabattle.play.session import Draft

from ...interactions.actions import action
from ...interactions.commands import choices_of, command
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.game_menus import read_level, read_rules
from ..play.entering import clicked_game, send_board, update_board
from ..play.starting import RULES_HELP, start
from ..sonar.practice import start_practice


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
    if chosen.rule_set is RuleSet.SONAR:
        await start_practice(request, Level(level) if level else None)
        return
    opponent = Level(level or chosen.default_level)
    await start(
        request, NewGame(COMPUTER_MODE, chosen, opponent, bool(private), public=private is False)
    )


@action("play-computer")
async def play_computer(request: Request, control: Control) -> None:
    """Start a private game: the member's usual one, or one like a win that was shared."""
    request.ignore_double_tap()
    rules, level = await preferences.usual_game(request.context, request.member.id)
    if control.detail:
        name, _dot, rest = control.detail.partition(".")
        rules, level = read_rules(rest), read_level(name)
    await start(request, NewGame(COMPUTER_MODE, rules, level, private=True), in_place=True)


async def remember_choice(
    request: Request, control: Control, rules: Rules, level: Level
) -> tuple[Rules, Level]:
    """Apply what was picked in the level or rules menu, and keep it for the member's next game."""
    if control.detail == "level":
        level = read_level(request.chosen)
    else:
        rules = read_rules(request.chosen)
    await preferences.choose_usual_game(request.context, request.member.id, rules, level)
    return rules, level


async def change_game(request: Request, control: Control) -> None:
    """Change the level or rules of a game whose fleet is still being placed."""
    async with clicked_game(request, control) as session:
        session.require(PlayerAction.CHOOSE_AUDIENCE)
        session.require_draft(Draft(0, session.view.seats[0].draft))
        view = session.view
    rules, level = await remember_choice(request, control, view.rules, view.computer_level)
    wanted = NewGame(view.mode, rules, level, view.is_private, public=not view.is_private)
    await start(request, wanted, in_place=True, place=view.place if view.is_private else None)


@action("audience")
async def choose_audience(request: Request, control: Control) -> None:
    """Show a private game in this channel, or keep one that has no board yet private."""
    async with clicked_game(request, control) as session:
        await session.choose_audience(is_public=control.detail == "public")
        if session.view.is_private:
            await update_board(request, session)
            return
        await request.app.panels.open(request.reply, session)
        if session.view.has_public_board and session.view.message_id is None:
            await send_board(request, session)
