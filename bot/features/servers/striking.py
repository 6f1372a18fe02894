"""`/seabattle-admin strike`, and the list of very low scores. All of it is private."""

from datetime import date

from discord import ButtonStyle, app_commands

from renderers.words import shots_text
from seabattle.features.daily.seasons import UNLIKELY_SHOTS
from seabattle.features.standings import moderation
from seabattle.features.standings.moderation import Score
from seabattle.language import _, day_name, marked, ngettext

from ...interactions.actions import action
from ...interactions.commands import Choice, Someone, command, suggesting
from ...interactions.request import Request
from ...screens.controls import Control, UnknownControl
from ...screens.names import escape_name
from ...screens.screen import Button, Screen, in_rows
from ...screens.wording import small
from ...words.terms import and_more, dotted, duration, lines

_SCORES_LISTED = 10


async def _suggest_dates(request: Request, text: str) -> list[Choice]:
    guild_id, player = request.require_manager(), request.interaction.namespace.player
    scores = await moderation.scores_of(request.context, guild_id, player.id) if player else []
    labels = {
        # Translators: said of a score that an admin has struck from the tables.
        str(one.day): dotted(*_facts(one), _("struck") if one.struck else None)
        for one in scores
    }
    return [
        Choice(name=label, value=day)
        for day, label in labels.items()
        if text.casefold() in f"{day} {label}".casefold()
    ]


@command("strike", marked("Remove one daily score from this server's tables"))
@app_commands.describe(
    player=marked("Whose score. Leave it out to list the very low scores"),
    date=marked("The day of the score. Leave it out for their latest"),
    undo=marked("Put a struck score back"),
)
@app_commands.autocomplete(date=suggesting(_suggest_dates))
async def strike_command(
    request: Request, player: Someone | None = None, date: str | None = None, undo: bool = False
) -> None:
    guild_id = request.require_manager()
    if player is None:
        note = _("Nothing was changed, because no `player` was named.") if date or undo else None
        await request.reply.private(await _low_scores(request, note))
        return
    day = await moderation.day_meant(request.context, guild_id, date) if date else None
    await _strike(request, player.id, day, undo)


@action("strike")
async def strike(request: Request, control: Control) -> None:
    try:
        day = date.fromisoformat(control.detail)
    except ValueError:
        raise UnknownControl from None
    request.ignore_double_tap()
    await _strike(request, control.subject, day, bool(control.version))


@action("low-scores")
async def list_low_scores(request: Request, control: Control) -> None:
    await request.reply.private(await _low_scores(request))


def low_scores_button() -> Button:
    # Translators: dailies finished in suspiciously few shots.
    return Button(_("Very low scores"), Control("low-scores"))


def low_scores_text(count: int) -> str:
    if not count:
        return _(
            "🔍 No daily in this server's tables took {shots} shots or fewer.", shots=UNLIKELY_SHOTS
        )
    return ngettext(
        "🔍 {count} daily in this server's tables took {shots} shots or fewer.",
        "🔍 {count} dailies in this server's tables took {shots} shots or fewer.",
        count,
        shots=UNLIKELY_SHOTS,
    )


async def _strike(request: Request, user_id: int, day: date | None, undo: bool) -> None:
    guild_id = request.require_manager()
    before = await moderation.strike(request.context, guild_id, user_id, day, undo=undo)
    if before.struck != undo:
        done = _("That score was not struck.") if undo else _("That score was struck already.")
    elif undo:
        done = _("That score counts again. The posts are being corrected.")
    else:
        done = _("That score is struck from this server's tables. The posts are being corrected.")
    # Translators: "Strike" is a verb: to remove a score from the tables.
    label = _("Strike") if undo else _("Undo")
    buttons = [_button(label, before, undo=not undo), low_scores_button()]
    await request.reply.panel(Screen(lines(_line(before), done), [buttons]))


async def _low_scores(request: Request, note: str | None = None) -> Screen:
    found = await moderation.unlikely(request.context, request.require_manager(), _SCORES_LISTED)
    numbered = list(enumerate(found.latest, 1))
    caution = _(
        "Expert never needed so few in 20,000 hunts, so the fleet may have been known. "
        "That is no proof, and nobody is told of this list."
    )
    text = lines(
        note,
        low_scores_text(found.in_all),
        *(f"`{number}.` {_line(score)}" for number, score in numbered),
        small(and_more(found.in_all - len(numbered))),
        small(caution) if numbered else None,
        small(_("To strike any other score, name a `player` in `/seabattle-admin strike`.")),
    )
    # Translators: strike the score that has this number in the list.
    buttons = [_button(_("Strike {number}", number=n), one, undo=False) for n, one in numbered]
    return Screen(text, in_rows(buttons))


def _button(label: str, score: Score, *, undo: bool) -> Button:
    """A Strike or Undo button. Its id names the wanted state, so a second click changes nothing."""
    control = Control("strike", score.member.id, int(undo), str(score.day))
    return Button(label, control, ButtonStyle.secondary if undo else ButtonStyle.danger)


def _line(score: Score) -> str:
    return dotted(f"**{escape_name(score.member.name)}**", *_facts(score), duration(score.seconds))


def _facts(score: Score) -> tuple[str, str]:
    return day_name(score.day, with_year=True), shots_text(score.shots)
