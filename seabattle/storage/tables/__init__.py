"""The current format. Any change here needs a migration in `migrations/versions`."""

from seabattle.storage.tables.columns import Instant, metadata
from seabattle.storage.tables.of_dailies import puzzles, scores, spent_dailies
from seabattle.storage.tables.of_events import arena_players, events, nights, raid_shots
from seabattle.storage.tables.of_games import current_games, games, shares
from seabattle.storage.tables.of_hosting import heartbeats, installation, outages, server_outages
from seabattle.storage.tables.of_hunts import hunt_starters, hunters, hunts, spent_hunts
from seabattle.storage.tables.of_members import duelists, members, players, records
from seabattle.storage.tables.of_pages import passes, watchers
from seabattle.storage.tables.of_privacy import traces
from seabattle.storage.tables.of_seasons import exclusions, role_holders, season_points
from seabattle.storage.tables.of_servers import posts, servers
from seabattle.storage.tables.of_tournaments import (
    tournament_entrants,
    tournament_organisers,
    tournament_pairings,
    tournaments,
)
from seabattle.storage.tables.of_training import trainees

__all__ = [
    "ALL_SERVERS",
    "Instant",
    "arena_players",
    "current_games",
    "duelists",
    "events",
    "exclusions",
    "games",
    "heartbeats",
    "hunt_starters",
    "hunters",
    "hunts",
    "installation",
    "members",
    "metadata",
    "nights",
    "outages",
    "passes",
    "players",
    "posts",
    "puzzles",
    "raid_shots",
    "records",
    "role_holders",
    "scores",
    "season_points",
    "server_outages",
    "servers",
    "shares",
    "spent_dailies",
    "spent_hunts",
    "tournament_entrants",
    "tournament_organisers",
    "tournament_pairings",
    "tournaments",
    "traces",
    "trainees",
    "watchers",
]

ALL_SERVERS = 0
"""The `guild_id` of a member's records and scores across all servers."""
