"""`/seabattle stats`: a member's profile, and a tab of figures for each kind of game."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from seabattle.features.career.profiles import profile_of
from seabattle.features.coaching import accuracy
from seabattle.features.standings.stats import STATS_QUEUE, stats_of
from seabattle.language import _, marked
from seabattle.members import names, preferences
from seabattle.model import Member

from ...interactions.actions import action
from ...interactions.commands import Someone, command
from ...interactions.request import Request, member_of
from ...screens.controls import Control
from ...screens.names import escape_name
from ...screens.offers import buttons_for
from ...screens.screen import Screen, card, in_rows
from ...words.archive import archive_offer
from ...words.offers import Shortcut, Tone
from ...words.profile import share_profile_offer
from ...words.stats import (
    ACCURACY,
    MEDALS,
    PROFILE,
    Figures,
    accuracy_figures,
    figures_on,
    tab_labels,
    tab_offers,
)
from ...words.terms import dotted, lines
from ..career.profile import medals_card, profile_screen


@command("stats", marked("Records, ratings and streaks"))
@app_commands.describe(player=marked("Whose to show. Usually your own"))
async def stats_command(request: Request, player: Someone | None = None) -> None:
    subject = member_of(player) if player else request.member
    await _show(request, subject, PROFILE)


@action("stats-page", "accuracy")
async def turn_stats_page(request: Request, control: Control) -> None:
    subject = request.member
    if control.subject != subject.id:
        name = await names.stored(request.context, request.place.home_id, control.subject)
        subject = Member(control.subject, name or _("Player"))
    await _show(request, subject, control.detail or ACCURACY)


async def _show(request: Request, subject: Member, page: str) -> None:
    context, guild_id, viewer = request.context, request.place.home_id, request.member
    text_mode = (await preferences.of(context, viewer.id)).text_mode
    async with STATS_QUEUE.slot(context, viewer.id):
        await names.correct(context, guild_id, viewer)
        figures = await stats_of(context, guild_id, subject.id, viewer.id)
        page = page if page in tab_labels(figures) else PROFILE
        if page in (PROFILE, MEDALS):
            profile = await profile_of(context, guild_id, subject.id, viewer.id)
            draw = partial(profile_screen, subject, profile, text_mode)
            if page == MEDALS:
                draw = partial(Screen, _heading(subject), embeds=[medals_card(profile)])
        elif page == ACCURACY:
            shown = accuracy_figures(await accuracy.over_time(context, subject.id, viewer.id))
            draw = partial(_figures_screen, subject, shown, text_mode)
        else:
            draw = partial(_figures_screen, subject, figures_on(page, figures), text_mode)
        screen = await context.analysis_workers.run(draw)
    if page == PROFILE and not (profile.career.points or figures.has_figures):
        nothing = _("No finished games yet. `/seabattle play` starts one.")
        screen = replace(screen, text=lines(screen.text, nothing))
    tabs = buttons_for(tab_offers(figures, subject.id, page))
    if page != PROFILE:
        offers = [Shortcut.PLAY.offer(Tone.MAIN), Shortcut.TRAIN.offer(), Shortcut.GAMES.offer()]
    elif subject.id == viewer.id:
        offers = [Shortcut.PLAY.offer(Tone.MAIN), share_profile_offer(viewer.id), archive_offer()]
    else:
        offers = [Shortcut.PLAY.offer(Tone.MAIN)]
    await request.reply.panel(replace(screen, rows=[*in_rows(tabs), buttons_for(offers)]))


def _heading(member: Member) -> str:
    return dotted(f"**{escape_name(member.name)}**", _("Sea Battle stats"))


def _figures_screen(member: Member, figures: Figures, text_mode: bool) -> Screen:
    picture = figures.draw() if figures.draw and not text_mode else None
    embed = card(figures.title, figures.text, picture)
    for heading, text in figures.sections.items():
        embed.add_field(name=heading, value=text)
    return Screen(_heading(member), (), [picture] if picture else [], [embed])
