"""Challenges and rematches."""

import discord

from bot import permissions
from bot.controls import Action, Control
from bot.handlers import display
from bot.handlers.call import Call, member_of
from seabattle.sessions import challenges, matches, setup
from seabattle.sessions.challenges import Terms
from seabattle.sessions.model import NO_SERVER, Ending, Match, Phase
from seabattle.sessions.refusals import NotNow


async def challenge(
    call: Call, opponent: discord.User | discord.Member | None, terms: Terms
) -> None:
    if call.place.guild_id == NO_SERVER:
        raise NotNow("Duels are played in a server. Here, try `/seabattle new` or `pass-and-play`.")
    if opponent and opponent.bot:
        raise NotNow("Bots can't take challenges. To play the computer, use `/seabattle new`.")
    if opponent and not isinstance(opponent, discord.Member):
        raise NotNow("They aren't in this server. Challenge one of its members.")
    rival = member_of(opponent) if opponent else None
    match = await challenges.offer(call.context, call.member, rival, call.place, terms)
    async with call.game(match.id) as match:
        await display.anew(call, match)
    in_thread = isinstance(call.interaction.channel, discord.Thread)
    if lacking := permissions.blocking(call.interaction.app_permissions, in_thread):
        await call.reply.private(
            f"⚠️ I lack **{lacking[0].name}** here, so this duel gets no pings or reminders. "
            "Watch its deadlines, or play in another channel."
        )


async def answer(call: Call, control: Control) -> None:
    """Accept, Decline or Withdraw."""
    async with call.game(control.subject) as found:
        call.check_place(found)
        match = await display.live_board(call, found)
        if match is None:
            return
        if match.phase is not Phase.OFFERED and call.member.id in match.players:
            pass  # A second tap, or a board that is behind: showing it is the whole answer.
        elif control.action is Action.ACCEPT:
            match = await challenges.accept(call.context, match, call.member)
        else:
            ending = Ending.WITHDRAWN if control.action is Action.WITHDRAW else Ending.DECLINED
            match = await challenges.call_off(call.context, match, call.member.id, ending)
        await display.in_place(call, match)
        await _offer_setup(call, match)


async def rematch(call: Call, finished: Match, side: int) -> None:
    match = await display.live_board(call, finished)
    if match is None:
        return
    match, new = await challenges.ask_rematch(call.context, match, side)
    await display.in_place(call, match)
    if new:
        async with call.game(new.id) as new:
            await display.anew(call, new)
            await _offer_setup(call, new)


async def _offer_setup(call: Call, match: Match) -> None:
    """Whoever set the duel going gets their panel at once. The other has to tap for theirs."""
    side = matches.side_of(match, call.member.id)
    if setup.is_placing(match, side):
        await display.setup_panel(call, match, side)
