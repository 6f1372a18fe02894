"""Members' careers, recounted from their stored games by the rules, without the bot's own code."""

import json
from collections import Counter, defaultdict
from datetime import timedelta

from seabattle.ai.sonar.dealing import level_of
from seabattle.model.seats import is_guest

_DUELS = ("duel", "found", "invited", "tournament", "arena")
_UNRANKED = ("practice", "archive")


async def recount(store):
    """For each member who has earned any: their points, and how often they did each feat."""
    pars = {row.day: round(row.par) for row in await store.rows("puzzles")}
    careers, days = defaultdict(Counter), defaultdict(set)
    for match in await store.matches("winner IS NOT NULL AND mode <> 'pass-and-play'"):
        for side, seat in enumerate(match.seats):
            if seat.user_id and not is_guest(seat.user_id):
                careers[seat.user_id] += Counter(_earned(match, side, pars))
        if match.mode == "daily":
            days[match.players[0]].add(match.day)
    for user_id, played in days.items():
        careers[user_id]["streak"] = max(_run_from(day, played) for day in played)
    return {user_id: career for user_id, career in careers.items() if career}


async def check_careers(store):
    """Every member who has earned anything has a stored career, which equals the recount."""
    counted = await recount(store)
    rows = await store.rows("careers")
    kept = {row.user_id: +Counter(json.loads(row.feats), points=row.points) for row in rows}
    for user_id in counted.keys() | kept.keys():
        found, wanted = kept.get(user_id, Counter()), counted.get(user_id, Counter())
        assert found == wanted, f"a career is {found}, and its games make it {wanted}"


def _earned(match, side, pars):
    mode, rules = match.mode, match.rules
    if match.ending != "sunk":
        fired = match.shots_by(side) + len(match.ahead) * (side != match.game.turn)
        has_played = fired >= sum(kind.length for kind in rules.ships)
        return {"points": 10 * (match.winner == side and has_played)}
    won = match.winner == side and not match.hints
    afloat = len(match.game.target_of(1 - side).afloat) if match.game.fleets[side] else None
    is_flawless = match.shots_by(side) == sum(kind.length for kind in rules.ships)
    is_perfect = won and rules.rule_set == "sonar" and mode != "archive" and is_flawless
    return {
        "points": 10 + 10 * (won and mode not in _UNRANKED),
        "game": 1,
        f"beat_{match.level}": won and mode == "computer",
        "comeback": won and afloat == 1,
        "no_losses": won and afloat == len(rules.ships),
        "duel": mode in _DUELS,
        "duel_won": won and mode in _DUELS,
        "event_game": mode in ("hunt", "tournament", "arena"),
        "daily": mode == "daily",
        "under_par": mode == "daily" and match.shots_fired < pars[match.day],
        "past_daily": mode == "archive",
        "perfect_sonar": is_perfect,
        "perfect_hard_sonar": is_perfect and level_of(match.game.fleets[1]) == "hard",
    }


def _run_from(day, played):
    return next(n for n in range(1, len(played) + 1) if day + timedelta(n) not in played)
