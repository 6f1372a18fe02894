"""Five weeks of play for the demo's server, with the computer's levels standing in for members."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from statistics import fmean

from seabattle.ai.simulation import play_duel, play_out
from seabattle.engine import CLASSIC, SONAR, Level, RuleSet, format_fleet, random_fleet
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.daily import daily_scores, puzzles
from seabattle.features.daily.puzzles import StoredPuzzle
from seabattle.features.duel import challenges
from seabattle.members import names
from seabattle.model import Ending, Member, Pace, Place, Seat, Terms
from seabattle.model.match import Match
from seabattle.play import games, matches
from seabattle.runtime.context import Context

DAYS = 35
_DAYS_PLAYED = (20, 32)
_HUNTS_A_LEVEL = 10
_A_SHOT = timedelta(seconds=3)
_OPPONENTS = (Level.EASY, Level.MEDIUM, Level.NORMAL, Level.NORMAL, Level.HARD)
"""The computer levels that the first member has played, oldest game first."""


async def fill(context: Context, place: Place, crew: Mapping[Member, Level]) -> None:
    """Store dailies up to yesterday, some games against the computer, and four rated duels each."""
    now, members = context.now(), list(crew)
    await _play_dailies(context, place, crew)

    def days_ago(count: int) -> Context:
        return replace(context, now=lambda: now - timedelta(days=count))

    for played, level in enumerate(_OPPONENTS):
        then, seats = days_ago(DAYS - 4 * played), (Seat(*members[0]), Seat(ready=True))
        alone = matches.dealt(then, COMPUTER_MODE, place, CLASSIC, seats)
        await _play(then, replace(alone, level=level), (crew[members[0]], level))
    pairs = [(one, members[at - step]) for step in (1, 2) for at, one in enumerate(members)]
    for played, (one, other) in enumerate(pairs):
        then, terms = days_ago(len(pairs) - played), Terms(CLASSIC, Pace.LIVE, rated=True)
        duel = challenges.duel_between(then, (Seat(*one), Seat(*other)), place, terms, first=0)
        await _play(then, duel, (crew[one], crew[other]))


async def _play_dailies(context: Context, place: Place, crew: Mapping[Member, Level]) -> None:
    """Store past dailies. Scores and par are sampled from a few hunts, which saves ten seconds."""
    rng = context.rng
    fleets = [random_fleet(CLASSIC, rng) for _ in range(_HUNTS_A_LEVEL)]
    shots = {
        (rules.rule_set, level): [len(play_out(level, rules, one, rng).shots) for one in fleets]
        for rules in (CLASSIC, SONAR)
        for level in {Level.HARD, *crew.values()}
    }
    days = [context.now().date() - timedelta(days=ago) for ago in range(DAYS, 0, -1)]
    rule_sets = {day: puzzles.planned_rule_set(context, day) for day in days}
    async with context.database.write() as connection:
        for day, rule_set in rule_sets.items():
            if rule_set is RuleSet.SONAR:
                made = puzzles.make(context.secret, day, rule_set)
            else:
                par = fmean(rng.sample(shots[rule_set, Level.HARD], 4))
                made = StoredPuzzle(format_fleet(random_fleet(CLASSIC, rng)), par)
            await puzzles.add_puzzle(connection, day, made)
        for member, level in crew.items():
            scores = {
                day: (rng.choice(shots[rule_sets[day], level]), rng.randint(90, 400))
                for day in rng.sample(days, rng.randint(*_DAYS_PLAYED))
            }
            await names.remember(connection, place.guild_id, *member)
            await daily_scores.add_past_scores(connection, place.guild_id, member.id, scores)


async def _play(context: Context, match: Match, levels: tuple[Level, Level]) -> None:
    """Play out and store a whole game, with no board to redraw and no ping to send."""
    now, game = context.now(), play_duel(levels, match.rules, match.game.fleets, context.rng)
    took = _A_SHOT * len(game.moves)
    async with context.database.write(match.players) as connection:
        begun = await matches.add(context, connection, matches.in_battle(match, now - took))
        over = replace(begun, game=game).ended(Ending.SUNK, game.winner, now)
        await matches.commit_in(context, connection, begun, over)
        await games.note(connection, begun.id, redraw_at=None)
