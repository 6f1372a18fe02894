from seabattle.engine import Level, Rules
from seabattle.model import Member, Mode, NewGame, Place, Terms
from seabattle.model.match import Match
from seabattle.model.refusals import AlreadyPlaying
from seabattle.sessions import challenges, daily, lobby, matches
from seabattle.sessions.context import Context


async def play_computer(
    context: Context, member: Member, place: Place, rules: Rules, level: Level
) -> Match:
    wanted = NewGame(Mode.COMPUTER, rules, level)
    return await matches.load(context, await lobby.start(context, member, place, wanted))


async def pass_and_play(context: Context, member: Member, place: Place, rules: Rules) -> Match:
    """An unfinished game here comes first, whatever its rules."""
    try:
        match_id = await lobby.start(context, member, place, NewGame(Mode.PASS_AND_PLAY, rules))
    except AlreadyPlaying as refusal:
        match_id = refusal.running.id
    return await matches.load(context, match_id)


async def offer(
    context: Context, challenger: Member, opponent: Member | None, place: Place, terms: Terms
) -> Match:
    match_id = await challenges.send(context, challenger, opponent, place, terms)
    return await matches.load(context, match_id)


async def open_attempt(context: Context, member: Member, place: Place, *, resume: bool) -> Match:
    return await matches.load(context, await daily.begin(context, member, place, resume=resume))
