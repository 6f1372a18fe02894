"""The slash commands as Discord shows them, and registering them."""

from typing import Any

from discord import app_commands

from bot.commands.admin import AdminCommands
from bot.commands.player import PlayerCommands, challenge_menu
from bot.desk import Desk


def add_commands(tree: app_commands.CommandTree[Any], desk: Desk) -> None:
    tree.add_command(PlayerCommands(desk))
    tree.add_command(AdminCommands(desk))
    tree.add_command(challenge_menu(desk))
