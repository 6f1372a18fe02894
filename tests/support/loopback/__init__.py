"""A small Discord on 127.0.0.1, gateway and REST, that refuses what the real one refuses.

    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path) as bot:
        channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
        await bot.start()
        board = (await ann.slash(channel, "seabattle new", rules="grid")).message
        await ann.click(board, "Start battle")
        assert not discord.violations

Where to look:

- `server.LoopbackDiscord`: addresses, limits, the request log and `until`.
- `places`: guilds, roles, channels and threads; permissions, deletion, archiving and kicks.
- `users.User`: `slash`, `autocomplete`, `click`, `select` and `submit`. Each dispatches at once
  and returns an `interactions.Interaction`, which can be awaited for its answer.
- `messages.Message`: always shows its present state; `snapshot()` keeps an earlier one.
- `faults.Faults`: `discord.fail`, `drop` and `hold`. `discord.drop_gateway()` cuts the sockets.
- `process.BotProcess`: the bot as a real process, to start, stop and kill.

Paths in the request log and in fault globs leave out `/api/v10`: `/interactions/*/callback`,
`/webhooks/*`, `/channels/*/messages`. Ids are integers. An event for a shard with no session is
lost, and so is any but an interaction for a guild without the bot.
"""

from .process import BotProcess
from .server import LoopbackDiscord

__all__ = ["BotProcess", "LoopbackDiscord"]
