"""The rules, the controls, the levels and some tips."""

from bot.delivery.permissions import install_link
from bot.interactions.commands import command
from bot.interactions.request import Request
from bot.screens.screen import Screen, card
from seabattle.language import _, marked, phrase

_SECTIONS = {
    phrase("Rules"): phrase(
        "Sink the enemy's five ships before yours go down. A shot is a miss, a hit, or a sinking, "
        "which names the ship.\n"
        "**Classic**: 10×10, with ships of 5, 4, 3, 3 and 2 squares that you place. They may not "
        "touch, even at corners. One shot a turn.\n"
        "**Grid**: a quick 7×7, with ships of 3, 2, 2, 1 and 1, dealt for you. They may touch, and "
        "a hit earns another shot.\n"
        "The `touching` and `extra_shot` options change either. With `salvo`, a turn is one shot "
        "for each of your ships afloat, all picked before any is answered. Resigning, or leaving "
        "a battle for 24 hours, is a loss."
    ),
    phrase("Controls"): phrase(
        "Tap a column, then a square. Red buttons are the squares beside a wounded ship. Or use "
        "**Type** or `/seabattle fire`.\n"
        "**My fleet** shows your ships, to you alone. **Status** reads out both fleets. **Hint** "
        "shows the likeliest square, but a game with a hint sets no record. **Review** tells "
        "skill from luck afterwards.\n"
        "`/seabattle board` brings your board to the bottom of the channel."
    ),
    phrase("Ways to play"): phrase(
        "`/seabattle new`: the computer\n"
        "`/seabattle challenge`: a member, over minutes or days\n"
        "`/seabattle daily`: one fleet for everyone, once a day\n"
        "`/seabattle pass-and-play`: two people, one device\n"
        "`/seabattle games`: all that you have going\n"
        "See also `stats`, `leaderboard`, `data`, and `settings` for text mode and pings."
    ),
    phrase("Levels"): phrase(
        "**Easy** fires at random.\n"
        "**Medium** usually follows up a hit.\n"
        "**Normal** hunts on diagonals and finishes what it finds.\n"
        "**Hard** fires where ships fit best, and skips water that can't hold one.\n"
        "**Expert** weighs whole fleets, and notices if you hide along the edge.\n"
        "**Nemesis** plays as Expert, and remembers where you hid in earlier games.\n"
        "None of them can see your ships, and the fair-play hash proves that theirs never move."
    ),
    phrase("Tips"): phrase(
        "- Hunt on a checkerboard: a ship of two or more can't hide from it.\n"
        "- Once the shortest ship left is three long, every third diagonal is enough.\n"
        "- Finish a wounded ship first, along the line of your hits.\n"
        "- Skip gaps too small for any ship afloat, and crossed-off water.\n"
        "- Vary your own fleet. Opponents learn habits."
    ),
}


@command("help", marked("Rules, controls, levels and tips"))
async def help_command(request: Request) -> None:
    await show_help(request)


def install_line(request: Request) -> str | None:
    link = install_link(request.app.client.application)
    return link and _(
        "[Add Sea Battle to your account]({link}) to play in any DM, group chat or server.",
        link=f"<{link}>",
    )


async def show_help(request: Request) -> None:
    embed = card(_("Sea Battle"), install_line(request))
    for name, text in _SECTIONS.items():
        embed.add_field(name=name.translated(), value=text.translated(), inline=False)
    await request.reply.private(Screen(embeds=[embed]))
