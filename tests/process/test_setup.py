"""A new host's whole path, in a real terminal: setup, a tunnel, and a link to the touch board."""

import stat
import sys

from tests.support.loopback import BotProcess
from tests.support.pages import Tab
from tests.support.terminal import CTRL_C, Terminal
from tests.support.tunnels import StandIns


async def test_from_no_settings_to_a_link_through_a_tunnel(discord, tmp_path):
    stand_ins = StandIns(tmp_path / "programs")
    stand_ins.install("cloudflared")
    bot = BotProcess(discord, tmp_path, stand_ins.env | {"DISCORD_TOKEN": ""})
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    command = [sys.executable, "-m", "bot", "setup"]
    async with Terminal(command, tmp_path, bot.environment()) as host:
        await host.answer("Token:", discord.token)
        await host.expect("discord.com/oauth2/authorize")
        await host.answer(r"Which \[4\]:", "1")
        await host.expect("next Touch board")
        assert stand_ins.runs == []
        await host.answer("Start the bot now")
        await host.expect("The touch board is at https://trial-1.trycloudflare.test/")
        board = (await ann.slash(channel, "seabattle new", rules="grid")).message
        (link,) = (await ann.click(board, "Open board")).message.buttons
        address, _, fragment = link.url.partition("/#")
        assert address == "https://trial-1.trycloudflare.test"
        tab = Tab(f"http://127.0.0.1:{stand_ins.runs[0].port}/", origin=address)
        async with tab.http:
            assert "ticket" in await tab.sign_in(fragment.partition("/")[0])
        await host.answer("", CTRL_C)
        assert await host.status() == 0
        await host.expect("Stopped")
    assert not stand_ins.runs[0].is_alive
    assert not any(word in host.text for word in (discord.token, "FAIL", "WARNING", "Traceback"))
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600

    async with bot:  # It now needs no variable, and even a kill ends its tunnel.
        await bot.start()
        await discord.until(lambda: "trial-2" in bot.log, 30)
    await discord.until(lambda: not stand_ins.runs[1].is_alive)
