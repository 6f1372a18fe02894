"""Every command, in the order that Discord is given them."""

from typing import Any

import discord
from discord import app_commands

from bot.features.account import data, settings
from bot.features.admin import checking, choosing, ending, excluding, exporting, striking
from bot.features.computer import hints
from bot.features.computer.commands import new_command
from bot.features.daily import playing, scheduling
from bot.features.duel import challenges
from bot.features.game import firing, resigning, viewing
from bot.features.games.listing import games_command
from bot.features.help.guide import help_command
from bot.features.hunt.starting import hunt_command
from bot.features.leaderboards.browsing import leaderboard_command
from bot.features.pass_and_play.commands import pass_and_play_command
from bot.features.review.reviewing import review_command
from bot.features.stats.commands import stats_command
from bot.features.tournament.organising import tournament_command
from bot.features.training.practising import train_command
from seabattle.language import marked

FOR_PLAYERS = (
    new_command,
    firing.fire_command,
    challenges.challenge_command,
    tournament_command,
    pass_and_play_command,
    playing.daily_command,
    hunt_command,
    games_command,
    viewing.board_command,
    viewing.fleet_command,
    viewing.status_command,
    hints.hint_command,
    resigning.resign_command,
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
    choosing.settings_command,
    checking.check_command,
    ending.end_command,
    striking.strike_command,
    excluding.exclude_command,
    exporting.export_command,
)


def add_commands(tree: app_commands.CommandTree[Any]) -> None:
    in_servers = app_commands.AppCommandContext(guild=True)
    players = app_commands.Group(
        name="seabattle",
        description=marked("Play Sea Battle"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )
    # A group of its own, because only a whole command can require a permission.
    admins = app_commands.Group(
        name="seabattle-admin",
        description=marked("Manage Sea Battle in this server"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=in_servers,
    )
    for group, commands in ((players, FOR_PLAYERS), (admins, FOR_ADMINS)):
        for command in commands:
            group.add_command(command)
        tree.add_command(group)
    menu = app_commands.ContextMenu(
        name=challenges.MENU_NAME,
        callback=challenges.challenge_from_menu,
        allowed_contexts=in_servers,
    )
    tree.add_command(menu)


def allow_anywhere(tree: app_commands.CommandTree[Any]) -> None:
    """Let members install the players' commands to their accounts.

    Discord refuses commands that say so unless the application allows it.
    """
    for command in tree.get_commands():
        if command.default_permissions is None:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True,
                dm_channel=isinstance(command, app_commands.Group),
                private_channel=True,
            )
