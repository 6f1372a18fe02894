"""`/seabattle fire`, `hint`, `resign`, `status`, `fleet` and `board`."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import app_commands

from seabattle.engine import MAX_SQUARES_TEXT
from seabattle.engine.squares import in_capitals
from seabattle.engine.typed import tidy
from seabattle.features.coaching import training
from seabattle.language import LATIN, current_language, lettered, marked, phrase
from seabattle.model import Phase, PlayerAction
from seabattle.model.refusals import NextStep, NoGame
from seabattle.play import current
from seabattle.play.current_games import TRAINING
from seabattle.play.session import Session, bring, peek

from ...interactions.commands import Choice, choices, command, suggesting
from ...interactions.request import Answered, Request
from ...words.typed import STATUS, asks_for_status, status_word
from ..coaching.hints import give_hint
from ..coaching.training import LessonScreens, answer_position
from ..play.entering import repost_board
from ..play.presenter import present
from ..play.resigning import ask_first
from ..play.typed_squares import letters_seen
from ..play.viewing import show_fleet, show_status
from .asking import entering, refuse_outside_a_game, target_game

_BEFORE_THE_LAST_SQUARE = re.compile(r"(.*[\s,;/|+&]|(?:\w\d+)+(?=\w*[^\W\d]))?(.*)", re.DOTALL)


async def _suggest_squares(request: Request, text: str) -> list[Choice]:
    """Untried squares that fit what has been typed, a wounded ship's first."""
    context, member = request.context, request.member
    match_id = await current.meant(context, member.id, request.place)
    if asks_for_status(text):
        return [Choice(name=status_word(), value=STATUS)]
    columns = current_language().letters
    if match_id == TRAINING:
        chart = (await training.current(context, member.id)).position
    else:
        view = (await peek(context, match_id, member, request.place)).view
        present(view).before_command()
        if view.phase is not Phase.BATTLE:
            return []
        chart, columns = view.board.target_of(view.own_side), letters_seen(request, view)
    done, text = "", in_capitals(text) if columns == LATIN else tidy(text).upper()
    if chart.rules.salvo and (parts := _BEFORE_THE_LAST_SQUARE.fullmatch(text)):
        done, text = parts[1] or "", parts[2]
    letters, digits = ("".join(filter(kind, text)) for kind in (str.isalpha, str.isdigit))
    with lettered(columns):
        names = [at.translated() for at in dict.fromkeys([*chart.leads, *sorted(chart.open_water)])]
    fitting = (one for one in names if one.startswith(letters) and one[1:].startswith(digits))
    offered = (done + one for one in fitting if one not in re.findall(r"[^\W\d]\d+", done))
    return choices(one for one in offered if len(one) <= MAX_SQUARES_TEXT)


@command("fire", marked("Fire at a square"))
@app_commands.describe(
    square=marked("Such as B4, or A1 B2 C3 in Salvo. Or type status to have the fleets read out")
)
@app_commands.autocomplete(square=suggesting(_suggest_squares))
async def fire_command(request: Request, square: str) -> None:
    if asks_for_status(square):
        await _status(request)
    elif (match_id := await target_game(request, square)) != TRAINING:
        async with entering(request, match_id) as session:
            present(session.view).before_command()
            await present(session.view).fire_as_typed(request, session, square)
    elif (lesson := await training.current(request.context, request.member.id)).trainee.owes_answer:
        await answer_position(request, lesson, square)
    else:
        await refuse_outside_a_game(request, phrase("You have answered that training position."))


@command("hint", marked("See the likeliest square, against the computer"))
async def hint_command(request: Request) -> None:
    await _require_real_game(request, match_id := await target_game(request))
    async with entering(request, match_id) as session:
        session.require(PlayerAction.HINT)
    await give_hint(request, session.id)


@command("resign", marked("Give up your game in this channel"))
async def resign_command(request: Request) -> None:
    async with _looking_at(request, await _game_to_look_at(request)) as session:
        await ask_first(request, session)


@command("fleet", marked("See your own ships, in private"))
async def fleet_command(request: Request) -> None:
    where = request.context, request.member.id, request.place
    match_id = await _game_to_look_at(request, await current.game_id(*where, or_challenge=True))
    async with _looking_at(request, match_id) as session:
        present(session.view).before_command()
        await show_fleet(request, session)


@command("status", marked("Have both fleets read out in words"))
async def status_command(request: Request) -> None:
    await _status(request)


@command("board", marked("Bring your board to the bottom of the channel"))
async def board_command(request: Request) -> None:
    """Repost the member's board. It is harmless, so if their game has ended it picks another."""
    await _bring_stranded_game(request)
    where = request.context, request.member.id, request.place
    if (match_id := await current.game_id(*where, or_challenge=True)) is None:
        raise _no_game()
    async with entering(request, match_id) as session:
        await repost_board(request, session)


async def _status(request: Request) -> None:
    """Read out the member's game here, or if none is under way, the last one that ended."""
    where = request.context, request.member.id, request.place
    match_id = await _game_to_look_at(request, or_else=await current.last_ended(*where))
    if match_id == TRAINING:
        lesson = await training.current(request.context, request.member.id)
        await request.reply.private(LessonScreens(request.member.id, lesson).read_out())
        return
    async with entering(request, match_id, as_current=False) as session:
        if not session.view.is_over:
            present(session.view).before_command()
        await show_status(request, session)


async def _game_to_look_at(request: Request, or_else: int | None = None) -> int:
    """Choose the game for a command that fires no shot. If theirs has ended, it picks another."""
    where = request.context, request.member.id, request.place
    if await current.is_training(request.context, request.member.id):
        return TRAINING
    if match_id := await current.game_id(*where) or or_else:
        return match_id
    raise _no_game()


@asynccontextmanager
async def _looking_at(request: Request, match_id: int) -> AsyncIterator[Session]:
    """Enter a game without making it the current one, so that later shots do not go to it."""
    await _require_real_game(request, match_id)
    async with entering(request, match_id, as_current=False) as session:
        yield session


async def _require_real_game(request: Request, match_id: int) -> None:
    if match_id == TRAINING:
        await refuse_outside_a_game(
            request, phrase("You are training, and that is for a real game.")
        )
        raise Answered
    if (await peek(request.context, match_id, request.member, request.place)).view.has_crew:
        await refuse_outside_a_game(
            request, phrase("You are in a raid, and that is for a game of your own.")
        )
        raise Answered


def _no_game() -> NoGame:
    return NoGame(phrase("You have no game in this channel."), next_step=NextStep.NEW_GAME)


async def _bring_stranded_game(request: Request) -> None:
    """Bring a game over from a channel that was deleted, locked or left."""
    for game in await current.movable_to(request.context, request.member.id, request.place):
        if await request.context.venue.is_stranded(game.place):
            await bring(request.context, game.id, request.member, request.place)
            return
