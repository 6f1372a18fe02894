"""Where each released name went. Add to these whenever a promised name moves."""

_RETIRED = "seabattle.compat.retired"
_NO_SERVER = {"NO_SERVER": "seabattle.model:NO_GUILD"}

MOVED: dict[str, tuple[str, ...]] = {
    "bot.client": ("bot.runtime.client",),
    "bot.controls": ("bot.screens.controls",),
    "bot.demo": ("bot.runtime.demo",),
    "bot.routes": ("bot.features.routes",),
    "bot.settings": ("bot.runtime.settings",),
    "bot.simulated": ("bot.runtime.simulated",),
    "renderers": (f"{_RETIRED}.words",),
    "renderers.words": (f"{_RETIRED}.words",),
    "seabattle.sessions.analysis": (f"{_RETIRED}.analysis",),
    "seabattle.sessions.battles": ("seabattle.sessions.lobby",),
    "seabattle.sessions.challenges": (f"{_RETIRED}.starting",),
    "seabattle.sessions.daily": ("seabattle.community.daily_results", f"{_RETIRED}.starting"),
    "seabattle.sessions.daily_posts": ("seabattle.community.daily_posts",),
    "seabattle.sessions.hosting": ("seabattle.hosting.installation", "seabattle.hosting.facts"),
    "seabattle.sessions.leaderboards": ("seabattle.community.leaderboards", f"{_RETIRED}.rankings"),
    "seabattle.sessions.lobby": (f"{_RETIRED}.lobby",),
    "seabattle.sessions.local_time": (
        "seabattle.model.local_time",
        "seabattle.model.typed_times",
        "seabattle.model.typed_zones",
    ),
    "seabattle.sessions.matches": (f"{_RETIRED}.matches",),
    "seabattle.sessions.model": ("seabattle.model", "seabattle.model.match"),
    "seabattle.sessions.preferences": ("seabattle.community.preferences",),
    "seabattle.sessions.privacy": (
        "seabattle.community.privacy",
        f"{_RETIRED}.posts",
        f"{_RETIRED}.exports",
    ),
    "seabattle.sessions.puzzles": ("seabattle.model.days",),
    "seabattle.sessions.ratings": ("seabattle.model.ratings",),
    "seabattle.sessions.refusals": ("seabattle.model.refusals",),
    "seabattle.sessions.results": (
        "seabattle.model.records",
        "seabattle.modes.computer",
        f"{_RETIRED}.matches",
    ),
    "seabattle.sessions.scores": ("seabattle.model.streaks", "seabattle.modes.daily"),
    "seabattle.sessions.setup": (f"{_RETIRED}.matches",),
    "seabattle.sessions.simulation": ("seabattle.ai.simulation",),
    "seabattle.sessions.solo": ("seabattle.modes.computer", f"{_RETIRED}.starting"),
    "seabattle.sessions.stats": ("seabattle.community.stats",),
    "seabattle.sessions.timers": (
        "seabattle.model.timers",
        "seabattle.sessions.deadlines",
        f"{_RETIRED}.matches",
    ),
    "seabattle.storage.backups": ("seabattle.hosting.backups",),
    "seabattle.storage.copying": ("seabattle.hosting.copying",),
    "seabattle.storage.errors": ("seabattle.model.failures",),
    "seabattle.storage.match": ("seabattle.model", "seabattle.model.match"),
    "seabattle.storage.opening": ("seabattle.hosting.opening",),
    "seabattle.storage.personal": (f"{_RETIRED}.exports",),
    "seabattle.storage.rankings": ("seabattle.storage.standings", f"{_RETIRED}.rankings"),
    "seabattle.storage.servers": (f"{_RETIRED}.posts",),
    "seabattle.storage.uptime": (f"{_RETIRED}.uptime",),
}
"""A released module, and the modules that now hold the names that it has lost."""

RENAMED: dict[str, dict[str, str]] = {
    "seabattle.sessions.context": {
        "P": "seabattle.sessions.workers:P",
        "T": "seabattle.sessions.workers:T",
    },
    "seabattle.sessions.daily_posts": {
        "Owed": "seabattle.community.daily_posts:DuePost",
        "owed": "seabattle.community.daily_posts:due_post",
    },
    "seabattle.sessions.model": _NO_SERVER,
    "seabattle.sessions.scores": {"count": "seabattle.modes.daily:count_score"},
    "seabattle.storage.tables": _NO_SERVER,
}
"""By released module: an old name, and what it means now."""

MEMBERS: dict[str, str] = {
    "bot.runtime.client:SeaBattleBot": "seabattle.compat.members:add_to_client",
    "seabattle.model.match:Match": "seabattle.compat.members:add_to_match",
    "seabattle.model.places:Shards": "seabattle.compat.members:add_to_shards",
    "seabattle.sessions.context:Context": "seabattle.compat.members:add_to_context",
}
"""A class, and the function that gives it back the attributes that it was released with."""
