"""`doctor --channel`: posting a real board to Discord, and checking what comes back."""

from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

import discord

from seabattle.engine import GRID, Level
from seabattle.features.computer import COMPUTER_MODE
from seabattle.hosting.installation import Installation
from seabattle.model import Member, NewGame, Place
from seabattle.play import lobby
from seabattle.play.session import enter

from ...delivery import payloads
from ...delivery.failures import Code, Undelivered, delivering
from ...features.play.presenter import present
from ...screens.screen import Button, Screen
from .findings import Finding

_NO_GAME = 0
"""The id on the buttons, so that a tap on one cannot reach a real game."""
_REMEDIES: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: "With Developer Mode on, right-click a channel and Copy Channel ID.",
    Code.NO_ACCESS: (
        "The bot must be in that server, with View Channel and Read Message History. "
        "In a private thread, mention it first."
    ),
    Code.NO_PERMISSION: (
        "Give the bot Send Messages (in a thread, Send Messages in Threads), Attach Files and "
        "Read Message History there."
    ),
    Code.TAKES_NO_MESSAGES: "Choose a text channel or a thread.",
    Code.IS_A_FORUM: "Choose a text channel or a thread.",
    Code.UNKNOWN_MESSAGE: "Something deleted the board. Look for a moderation bot.",
}


async def try_board(client: discord.Client, channel_id: int) -> list[Finding]:
    """Post, edit, check and delete a board, with a finding for each step.

    It stops at the first step that Discord refuses, but always tries to delete the board.
    """
    opening, after_a_shot = await _boards()
    channel = client.get_partial_messageable(channel_id)
    try:
        async with delivering():
            posted = await channel.send(**payloads.for_sending(opening))
    except Undelivered as failure:
        return [_refused("Post", failure)]
    findings = [Finding("Post", f"a board is in channel {channel_id}")]
    try:
        findings += await _edit_and_read(posted, after_a_shot)
    finally:
        findings.append(await _delete(posted))
    return findings


async def _boards() -> tuple[Screen, Screen]:
    """A game's board before and after a shot, played in a temporary database."""
    member, place = Member(1, "Doctor"), Place(0, 1)
    wanted = NewGame(COMPUTER_MODE, GRID, Level.EASY)
    with TemporaryDirectory() as folder:
        async with Installation(Path(folder)).open(discord.utils.utcnow, SystemRandom()) as context:
            game = await lobby.start(context, member, place, wanted)
            async with enter(context, game, member, place) as session:
                opening = present(replace(session.public_view, id=_NO_GAME)).board()
                await session.fire(GRID.squares[0], seen=None)
                return opening, present(replace(session.public_view, id=_NO_GAME)).board()


async def _edit_and_read(posted: discord.Message, board: Screen) -> list[Finding]:
    try:
        async with delivering():
            await posted.edit(**payloads.for_editing(board))
    except Undelivered as failure:
        return [_refused("Edit", failure)]
    edited = Finding("Edit", "it now shows a shot")
    try:
        async with delivering():
            found = await posted.fetch()
    except Undelivered as failure:
        return [edited, _refused("Read back", failure)]
    return [edited, *_compare(found, board, posted.attachments)]


def _compare(
    found: discord.Message, board: Screen, earlier: list[discord.Attachment]
) -> list[Finding]:
    (picture,) = board.files
    pictures = [(one.filename, one in earlier) for one in found.attachments if one.size]
    sent = [
        [(item.label, str(item.control), item.disabled) for item in row if isinstance(item, Button)]
        for row in board.rows
    ]
    shown = [
        [(item.label, item.custom_id, item.disabled) for item in getattr(row, "children", ())]
        for row in found.components
    ]
    alts = [one.description for one in found.attachments]
    checks = (
        ("Read back", found.content == board.text.strip(), "the text is as sent"),
        ("Picture", pictures == [(picture.filename, False)], "the new one has replaced the old"),
        ("Alt text", alts == [picture.alt], "it is as sent"),
        ("Buttons", shown == sent, f"all {sum(map(len, sent))} are as sent"),
    )
    differs = "what Discord holds is not what was sent. Please report this as a bug."
    return [Finding(name, text if same else differs, same) for name, same, text in checks]


async def _delete(posted: discord.Message) -> Finding:
    try:
        async with delivering():
            await posted.delete()
    except Undelivered as failure:
        return _refused("Delete", failure)
    return Finding("Delete", "the board is gone")


def _refused(step: str, failure: Undelivered) -> Finding:
    remedy = _REMEDIES.get(failure.code, "Try another channel, or try later.")
    return Finding(step, f"{failure}. {remedy}", is_ok=False)
