"""Every command, in the order that Discord is given them."""

import discord
from discord import app_commands

from seabattle.language import marked

from ..interactions.describing import ContextMenu, Group
from .account import data, settings
from .admin import checking, choosing, ending, excluding, exporting, striking
from .computer.commands import new_command
from .daily import playing, scheduling
from .duel import challenges
from .events.arena_buttons import arena_command
from .events.nights import night_command, night_off_command
from .events.raiding import raid_command
from .front_door.door import play_command
from .games.listing import games_command
from .help.guide import help_command
from .hunt.commands import hunt_command
from .leaderboards.browsing import leaderboard_command
from .pass_and_play.commands import pass_and_play_command
from .review.reviewing import review_command
from .stats.commands import stats_command
from .tournament.organising import tournament_command
from .training.practising import train_command
from .typed import commands as typed

FOR_PLAYERS = (
    play_command,
    new_command,
    typed.fire_command,
    challenges.challenge_command,
    raid_command,
    arena_command,
    tournament_command,
    pass_and_play_command,
    playing.daily_command,
    hunt_command,
    games_command,
    typed.board_command,
    typed.fleet_command,
    typed.status_command,
    typed.hint_command,
    typed.resign_command,
    review_command,
    train_command,
    stats_command,
    leaderboard_command,
    settings.settings_command,
    data.data_command,
    help_command,
)
FOR_ADMINS = (
    scheduling.schedule_command,
    scheduling.stop_command,
    night_command,
    night_off_command,
    choosing.settings_command,
    checking.check_command,
    ending.end_command,
    striking.strike_command,
    excluding.exclude_command,
    exporting.export_command,
)


def make_commands() -> list[app_commands.Group | app_commands.ContextMenu]:
    """The top-level commands, ready to add to a tree."""
    in_servers = app_commands.AppCommandContext(guild=True)
    players = Group(
        name="seabattle",
        description=marked("Play Sea Battle"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )
    # A group of its own, because only a whole command can require a permission.
    admins = Group(
        name="seabattle-admin",
        description=marked("Manage Sea Battle in this server"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=in_servers,
    )
    for group, commands in ((players, FOR_PLAYERS), (admins, FOR_ADMINS)):
        for command in commands:
            group.add_command(command)
    menu = ContextMenu(
        name=challenges.MENU_NAME,
        callback=challenges.challenge_from_menu,
        allowed_contexts=in_servers,
    )
    return [players, admins, menu]
