"""`/seabattle fire`, `hint`, `resign`, `status`, `fleet` and `board`."""

from bot.features.typed.asking import ask, entering, game_meant, refuse_in_training
from seabattle.coaching import training
from seabattle.sessions import current
from seabattle.sessions.current import TRAINING, WhichGame
from bot.features.game.viewing import show_fleet, show_status

_BEFORE_THE_LAST_SQUARE = re.compile(r"(.*[\s,;/|+&]|(?:\w\d+)+(?=\w*[^\W\d]))?(.*)", re.DOTALL)


async def _suggest_squares(request: Request, text: str) -> list[Choice]:
    """Untried squares that fit what has been typed, a wounded ship's first."""
    context, member = request.context, request.member
    match_id = await current.meant(context, member.id, request.place, to_fire=True)
    if asks_for_status(text):
        return [Choice(name=status_word(), value=STATUS)]
    if match_id == TRAINING:
        chart = (await training.current(context, member.id)).position
    else:
        view = (await peek(context, match_id, member, request.place)).view
        present(view).before_command()
        if view.phase is not Phase.BATTLE:
            return []
        chart = view.board.target_of(view.own_side)
    done, text = "", in_capitals(text)
    if chart.rules.salvo and (parts := _BEFORE_THE_LAST_SQUARE.fullmatch(text)):
        done, text = parts[1] or "", parts[2]
    letters, digits = ("".join(filter(kind, text)) for kind in (str.isalpha, str.isdigit))
    names = map(str, dict.fromkeys([*chart.leads, *sorted(chart.open_water)]))
    fitting = (one for one in names if one.startswith(letters) and one[1:].startswith(digits))
    offered = (done + one for one in fitting if one not in re.findall(r"[A-Z]\d+", done))
    return choices(one for one in offered if len(one) <= MAX_SQUARES_TEXT)


@command("fire", marked("Fire at a square"))
@app_commands.describe(
    square=marked("Such as B4, or A1 B2 C3 in Salvo. Or type status to have the fleets read out")
)
@app_commands.autocomplete(square=suggesting(_suggest_squares))
async def fire_command(request: Request, square: str) -> None:
    if asks_for_status(square):
        await _status(request)
    elif (match_id := await game_meant(request, square)) != TRAINING:
        async with entering(request, match_id) as session:
            present(session.view).before_command()
            await session.fire_salvo(read_squares(request, session.view, square), seen=None)
            await send_board(request, session)
    elif (lesson := await training.current(request.context, request.member.id)).trainee.owes_answer:
        await answer_position(request, lesson, square)
    else:
        await refuse_in_training(request, phrase("You have answered that training position."))


@command("hint", marked("See the likeliest square, against the computer"))
async def hint_command(request: Request) -> None:
    async with _real_game(request) as session:
        session.require(PlayerAction.HINT)
    await give_hint(request, session.id)


@command("resign", marked("Give up your game in this channel"))
async def resign_command(request: Request) -> None:
    async with _real_game(request) as session:
        await ask_first(request, session)


@command("fleet", marked("See your own ships, in private"))
async def fleet_command(request: Request) -> None:
    async with _real_game(request) as session:
        present(session.view).before_command()
        await show_fleet(request, session)


@command("status", marked("Have both fleets read out in words"))
async def status_command(request: Request) -> None:
    await _status(request)


@command("board", marked("Bring your board to the bottom of the channel"))
async def board_command(request: Request) -> None:
    """It spends nothing and shows what it chose, so it may go on to another game."""
    await _fetch_stranded_game(request)
    where = request.context, request.member.id, request.place
    if (match_id := await current.game_id(*where, or_challenge=True)) is None:
        raise NoGame(phrase("You have no game in this channel."), next_step=NextStep.NEW_GAME)
    async with entering(request, match_id) as session:
        await bring_board_down(request, session)


async def _status(request: Request) -> None:
    """Read out the member's current game, even if it has just ended."""
    where = request.context, request.member.id, request.place
    try:
        match_id = await current.meant(*where)
    except WhichGame as doubt:
        if doubt.ended is None:
            await ask(request, doubt)
            return
        match_id = doubt.ended
    except NoGame:
        if (last := await current.last_ended(*where)) is None:
            raise
        match_id = last
    if match_id == TRAINING:
        lesson = await training.current(request.context, request.member.id)
        await request.reply.private(LessonScreens(request.member.id, lesson).read_out())
        return
    async with entering(request, match_id) as session:
        if not session.view.is_over:
            present(session.view).before_command()
        await show_status(request, session)


@asynccontextmanager
async def _real_game(request: Request) -> AsyncIterator[Session]:
    if (match_id := await game_meant(request)) == TRAINING:
        await refuse_in_training(request, phrase("You are training, and that is for a real game."))
        raise Answered
    async with entering(request, match_id) as session:
        yield session


async def _fetch_stranded_game(request: Request) -> None:
    """Bring a game over from a channel that was deleted, locked or left."""
    for game in await current.movable_to(request.context, request.member.id, request.place):
        if await request.context.venue.is_stranded(game.place):
            await bring(request.context, game.id, request.member, request.place)
            return
