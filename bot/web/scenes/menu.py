"""The menu: a member's games, the ways to start another, and their stats."""

from seabattle.community import preferences
from seabattle.community.stats import stats_of
from seabattle.engine import Level, Rules, RuleSet, rules_for
from seabattle.language import _
from seabattle.model import MatchView, Phase
from seabattle.sessions import overview, watching

from ...words.narrators import narrate
from ...words.stats import stats_summary
from ...words.terms import dotted, level_text, rule_set_text, rules_text
from .parts import MENU, Json, Scene, Visit

_FINISHED_SHOWN = 3


async def menu_scene(visit: Visit) -> Scene:
    context, user_id = visit.context, visit.member.id
    games = await overview.open_games(context, user_id)
    finished = (await overview.finished_games(context, user_id, 0, _FINISHED_SHOWN)).games.values()
    rules, level = await preferences.usual_game(context, user_id)
    stats = await stats_of(context, visit.held.place.home_id, user_id, viewer=user_id)
    data = {
        "type": "menu",
        "title": _("Sea Battle"),
        "details": visit.member.name,
        "games": [entry(one.view, _state(one), is_due=one.is_their_turn) for one in games],
        "finished": [entry(one.view, narrate(one.view).verdict()) for one in finished if one],
        "usual": {"level": level, **_options(rules)},
        "levels": [{"value": one, "label": one.label, "about": level_text(one)} for one in Level],
        "rule_sets": [
            {"value": one, "label": one.label, "about": rule_set_text(one)}
            | {"options": _options(rules_for(one))}
            for one in RuleSet
        ],
        "stats": stats_summary(stats),
    }
    return Scene(MENU, data, {one.view.id: one.view.version for one in games})


def _options(rules: Rules) -> Json:
    return {name: getattr(rules, name) for name in ("rule_set", "touching", "extra_shot", "salvo")}


def _state(game: overview.OpenGame) -> str:
    if game.view.phase is Phase.OFFERED:
        return _("Your answer") if game.is_their_turn else _("Challenge sent")
    return _("Your turn") if game.is_their_turn else _("Their turn")


def entry(view: MatchView, state: str, *, is_due: bool = False) -> Json:
    narrator = narrate(view)
    return {
        "subject": watching.game_subject(view.id),
        "title": narrator.title(),
        "details": dotted(rules_text(view.rules), *narrator.details()),
        "state": state,
        "is_due": is_due,
    }
