"""Starting games without a front end, for tests that need the match itself."""

from seabattle.model import Mode, NewGame
from seabattle.sessions import challenges, lobby, matches


async def play_computer(context, member, place, rules, level):
    match_id = await lobby.start(context, member, place, NewGame(Mode.COMPUTER, rules, level))
    return await matches.load(context, match_id)


async def offer_duel(context, challenger, opponent, place, terms):
    return await matches.load(
        context, await challenges.send(context, challenger, opponent, place, terms)
    )
