"""Every command, in the order that Discord is given them."""

import discord
from discord import app_commands

from seabattle.language import marked

from ..interactions.describing import ContextMenu, Group
from .coaching.review import review_command
from .coaching.training import train_command
from .computer.commands import new_command
from .current_game import commands as typed
from .daily import scheduling
from .daily.commands import daily_command
from .duel import challenges
from .events.arena.commands import arena_command
from .events.hunt.commands import hunt_command
from .events.nights import night_command, night_off_command
from .events.raid.commands import raid_command
from .events.tournament.commands import tournament_command
from .home.help import help_command
from .home.menu import play_command
from .members import data
from .members.settings import settings_command
from .pass_and_play.commands import pass_and_play_command
from .play.lists import games_command
from .servers import checking, excluding, exporting, striking, voiding
from .servers.settings import server_settings_command
from .standings.leaderboards import leaderboard_command
from .standings.stats import stats_command

FOR_PLAYERS = (
    play_command,
    new_command,
    typed.fire_command,
    challenges.challenge_command,
    raid_command,
    arena_command,
    tournament_command,
    pass_and_play_command,
    daily_command,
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
    settings_command,
    data.data_command,
    help_command,
)
FOR_ADMINS = (
    scheduling.schedule_command,
    scheduling.stop_command,
    night_command,
    night_off_command,
    server_settings_command,
    checking.check_command,
    voiding.end_command,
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
