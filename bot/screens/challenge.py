"""A challenge on offer, and the short messages that a duel sends to its channel."""

from discord import ButtonStyle

from bot.controls import Action
from bot.screens.keypad import button
from bot.screens.result import verdict
from bot.screens.screen import Screen, lines
from bot.screens.wording import duration, name_of, rules_text, stamp
from seabattle.sessions import timers
from seabattle.sessions.model import Match, Notice, Pace, Phase


def offer(match: Match) -> Screen:
    is_open = match.seats[1].user_id is None
    whom, pinged = ("anyone", []) if is_open else _address(match, [1])
    turn = timers.LIVE[Phase.BATTLE] if match.pace is Pace.LIVE else timers.DAY
    text = lines(
        f"⚓ **{name_of(match, 0)}** challenges {whom} to Sea Battle!",
        rules_text(match.rules, every_option=True),
        f"{str(match.pace).title()} pace, {duration(int(turn.total_seconds()))} a turn"
        f" · {'rated' if match.rated else 'unrated'}",
        f"-# This challenge expires {stamp(match.timer.deadline)}.",
    )
    buttons = [button(match, "Accept", Action.ACCEPT, style=ButtonStyle.success)]
    if not is_open:
        buttons.append(button(match, "Decline", Action.DECLINE, style=ButtonStyle.danger))
    buttons.append(button(match, "Withdraw", Action.WITHDRAW))
    return Screen(text, [buttons], ping_users=[] if match.message_id else pinged)


def notice(match: Match) -> Screen | None:
    """The new message that a duel owes, unless nobody would be told anything by it."""
    if match.notice is Notice.RESULT:
        whom, pinged = _address(match, [0, 1], ping=match.pace is Pace.DAILY)
        return Screen(f"{whom}: {verdict(match)}", ping_users=pinged)
    if match.notice is None or not match.awaited:
        return None
    whom, pinged = _address(match, list(match.awaited))
    task = "place your fleet" if match.phase is Phase.SETUP else "it's your turn"
    deadline = stamp(match.timer.deadline)
    if match.notice is Notice.REMINDER:
        cost = "You forfeit" if match.turn else "The game is void"
        return Screen(f"⏰ {whom}, {task}. {cost} {deadline}.", ping_users=pinged)
    text = f"{whom}, {task} in Sea Battle. Time runs out {deadline}."
    return Screen(text, ping_users=pinged) if pinged else None


def _address(match: Match, sides: list[int], *, ping: bool = True) -> tuple[str, list[int]]:
    """Mentions for those who take pings and names for the rest, and whom that pings."""
    names, pinged = [], []
    for side in sides:
        seat = match.seats[side]
        if ping and seat.user_id and seat.preferences.pings:
            names.append(f"<@{seat.user_id}>")
            pinged.append(seat.user_id)
        else:
            names.append(f"**{name_of(match, side)}**")
    return " and ".join(names), pinged
