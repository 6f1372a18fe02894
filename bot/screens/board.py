"""The public board of a game against the computer or a duel, at every stage.

It is drawn from the public view alone. The fair-play hash is the one thing on it that
depends on a hidden fleet.
"""

from discord import ButtonStyle

from bot.controls import Action
from bot.screens import challenge, keypad
from bot.screens.position import fair_play, latest_shots, read_out
from bot.screens.result import outcome, rating_changes
from bot.screens.screen import Row, Screen, lines
from bot.screens.wording import COLOURS, name_of, rules_text, sides_of, stamp
from renderers import battle_picture, plural, result_picture
from seabattle.sessions.model import Match, Mode, Phase

IN_SETUP = "setup"
"""Marks the buttons of a duel in setup, whose turn is the same as when the battle begins."""


def board(match: Match) -> Screen:
    if match.phase is Phase.OFFERED:
        return challenge.offer(match)
    if match.phase is Phase.SETUP:
        return _waiting_for_fleets(match)
    if not match.is_over:
        return _battle(match)
    if match.turn:
        return finished(match)
    return Screen(lines(_heading(match), outcome(match)))


def moved(match: Match) -> Screen:
    """What is left of a board once another has taken its place."""
    server = match.place.guild_id or "@me"
    link = f"https://discord.com/channels/{server}/{match.place.channel_id}/{match.message_id}"
    return Screen(f"-# This game has a [newer board]({link}). `/seabattle board` fetches it.")


def finished(match: Match) -> Screen:
    view, sides = match.public_view(), sides_of(match)
    words, picture = _wanted(match)
    text = lines(
        _heading(match),
        latest_shots(match, view),
        outcome(match),
        rating_changes(match),
        _rematch_offer(match),
        fair_play(match),
        read_out(view, sides, 1) if words else None,
    )
    files = [result_picture(view, sides, match.winner)] if picture else []
    return Screen(text, _after_the_game(match), files)


def _battle(match: Match) -> Screen:
    view, sides = match.public_view(), sides_of(match)
    target = 1 - view.turn
    words, picture = _wanted(match)
    prompt = f"**{name_of(match, view.turn)} to fire**"
    if match.mode is Mode.DUEL:
        prompt += f" at {COLOURS[target]} {name_of(match, target)}'s fleet."
        prompt += f" Time runs out {stamp(match.timer.deadline)}."
    else:
        prompt += "."
    text = lines(
        _heading(match),
        latest_shots(match, view),
        f"{COLOURS[view.turn]} {prompt}",
        "-# Tap a column, then a square." if match.turn < 2 else None,
        read_out(view, sides, target) if words else None,
        fair_play(match) if match.turn == 0 else None,
    )
    files = [battle_picture(view, sides, target)] if picture else []
    return Screen(text, keypad.columns(match), files)


def _waiting_for_fleets(match: Match) -> Screen:
    states = [
        f"{COLOURS[side]} {name_of(match, side)}: {'ready ✅' if seat.ready else 'placing ships…'}"
        for side, seat in enumerate(match.seats)
    ]
    prompt = (
        f"Tap **My fleet** to place yours in private. Time runs out {stamp(match.timer.deadline)}."
    )
    buttons = [
        keypad.button(match, "My fleet", Action.FLEET, IN_SETUP, ButtonStyle.primary),
        keypad.button(match, "Resign", Action.RESIGN, IN_SETUP),
    ]
    return Screen(lines(_heading(match), *states, prompt), [buttons])


def _wanted(match: Match) -> tuple[bool, bool]:
    """Whether any player wants words, and whether any wants a picture."""
    modes = [seat.preferences.text_mode for seat in match.seats if seat.user_id is not None]
    return any(modes), not all(modes)


def _heading(match: Match) -> str:
    details = [rules_text(match.rules)]
    if match.level:
        details.append(match.level.title())
    if match.pace:
        details += [f"{match.pace} pace", "rated" if match.rated else "unrated"]
    if match.hints:
        details.append(plural(match.hints, "hint"))
    other = name_of(match, 1) if match.seats[1].name else "the computer"
    players = f"**{name_of(match, 0)}** vs **{other}**"
    if match.mode is Mode.DUEL and not match.seats[1].name:
        players = f"**{name_of(match, 0)}**'s open challenge"
    return f"{players} · {' · '.join(details)}"


def _rematch_offer(match: Match) -> str | None:
    if match.rematch_side is None:
        return None
    if match.rematch_id:
        return "Rematch agreed."
    return (
        f"**{name_of(match, match.rematch_side)} wants a rematch.** Tap Rematch to agree. "
        f"Offer expiry: {stamp(match.timer.deadline)}."
    )


def _after_the_game(match: Match) -> list[Row]:
    buttons = []
    if match.rematch_id is None:
        buttons.append(keypad.button(match, "Rematch", Action.REMATCH, style=ButtonStyle.success))
    if match.winner is not None and match.mode is Mode.PASS_AND_PLAY:
        buttons += [
            keypad.button(match, f"Review {seat.name}", Action.REVIEW, str(side))
            for side, seat in enumerate(match.seats)
        ]
    elif match.winner is not None:
        buttons.append(keypad.button(match, "Review", Action.REVIEW))
    return [buttons] if buttons else []
