"""Starting games without a front end, for tests that need the match itself."""

from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.duel import challenges
from seabattle.model import NewGame
from seabattle.play import lobby, matches


async def play_computer(context, member, place, rules, level):
    match_id = await lobby.start(context, member, place, NewGame(COMPUTER_MODE, rules, level))
    return await matches.load(context, match_id)


async def offer_duel(context, challenger, opponent, place, terms):
    return await matches.load(
        context, await challenges.send(context, challenger, opponent, place, terms)
    )
