"""Help, settings, and a member's own data."""

from bot.controls import Control, UnknownControl
from bot.handlers.call import Call
from bot.screens import account
from bot.screens.help import help_screen
from seabattle.sessions import lobby, preferences, privacy
from seabattle.sessions.model import Mode, Preferences


async def show_help(call: Call) -> None:
    await call.reply.private(help_screen())


async def settings(call: Call) -> None:
    current = await preferences.of(call.context, call.member.id)
    await call.reply.private(account.settings(call.member.id, current))


async def change_setting(call: Call, control: Control) -> None:
    call.check_owner(control)
    name = control.detail.replace("-", "_")
    if name not in Preferences._fields:
        raise UnknownControl
    changed = await preferences.change(call.context, call.member.id, name, bool(control.version))
    await call.reply.panel(account.settings(call.member.id, changed))


async def data(call: Call) -> None:
    stored = await privacy.export(call.context, call.member.id)
    await call.reply.private(await call.context.slow.run(account.data, call.member.id, stored))


async def ask_to_erase(call: Call, control: Control) -> None:
    call.check_owner(control)
    await call.reply.private(account.confirm_erase(call.member.id))


async def erase(call: Call, control: Control) -> None:
    call.check_owner(control)
    running = await lobby.open_games(call.context, call.member.id)
    await privacy.erase(call.context, call.member.id)
    await call.reply.panel("Your data has been deleted.")
    for game in running:
        if game.mode == Mode.COMPUTER and game.message_id:
            await call.app.boards.take_down(game.id, game.channel_id, game.message_id)


async def keep(call: Call, control: Control) -> None:
    call.check_owner(control)
    await call.reply.panel("Nothing was deleted.")
