"""`/seabattle stats`: a member's profile, and a page of figures for each kind of game."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import Embed, app_commands

from renderers import Picture, rating_picture, spread_picture
from renderers.cards.accuracy import accuracy_picture, describe_accuracy
from seabattle.engine import BATTLE_RULE_SETS, Level, RuleSet
from seabattle.features.career.profiles import profile_of
from seabattle.features.coaching import accuracy
from seabattle.features.computer.records import Record
from seabattle.features.daily.seasons import Span
from seabattle.features.standings.stats import Stats, stats_of
from seabattle.language import _, marked, ngettext, number
from seabattle.members import names, preferences
from seabattle.model import Member
from seabattle.model.refusals import Busy
from seabattle.runtime.queues import JobQueue

from ...interactions.actions import action
from ...interactions.commands import Someone, command
from ...interactions.request import Request, member_of
from ...screens.controls import Control
from ...screens.names import escape_name
from ...screens.offers import buttons_for
from ...screens.screen import NAVY, Button, Screen, card, in_rows
from ...words.archive import archive_offer
from ...words.offers import Shortcut, Tone
from ...words.profile import share_profile_offer
from ...words.standings import duel_record, stats_summary, streaks_text, tally_text
from ...words.terms import dotted, duration, lines, season_name
from ..career.profile import medals_card, profile_screen

PROFILE, MEDALS = "profile", "medals"
_DAILY_PAGES = {"daily": RuleSet.CLASSIC, "sonar": RuleSet.SONAR}
_TITLES_NAMED = 6

STATS_QUEUE = JobQueue(most=100, most_each=1)


@command("stats", marked("Records, ratings and streaks"))
@app_commands.describe(player=marked("Whose to show. Usually your own"))
async def stats_command(request: Request, player: Someone | None = None) -> None:
    subject = member_of(player) if player else request.member
    # Only here, and not when a page is turned, so that every page has the same games' accuracy.
    if subject.id == request.member.id:
        with suppress(Busy):  # The rest are worked out in the background.
            await accuracy.catch_up(request.context, subject.id)
    await _show(request, subject, PROFILE)


@action("stats-page", "accuracy")
async def turn_stats_page(request: Request, control: Control) -> None:
    subject = request.member
    if control.subject != subject.id:
        name = await names.stored(request.context, request.place.home_id, control.subject)
        subject = Member(control.subject, name or _("Player"))
    await _show(request, subject, control.detail or "accuracy")


async def _show(request: Request, subject: Member, page: str) -> None:
    context, guild_id, viewer = request.context, request.place.home_id, request.member
    text_mode = (await preferences.of(context, viewer.id)).text_mode
    async with STATS_QUEUE.slot(context, viewer.id):
        await names.correct(context, guild_id, viewer)
        figures = await stats_of(context, guild_id, subject.id, viewer.id)
        labels = _pages(figures)
        page = page if page in labels else PROFILE
        if page in (PROFILE, MEDALS):
            profile = await profile_of(context, guild_id, subject.id, viewer.id)
            draw = partial(profile_screen, subject, profile, text_mode)
            if page == MEDALS:
                draw = partial(Screen, _heading(subject), embeds=[medals_card(profile)])
        else:
            draw = partial(_figures_screen, subject, figures, page, text_mode)
        screen = await context.analysis_workers.run(draw)
    if page == PROFILE and not (profile.career.points or stats_summary(figures)):
        nothing = _("No finished games yet. `/seabattle play` starts one.")
        screen = replace(screen, text=lines(screen.text, nothing))
    tabs = [
        Button(label, Control("stats-page", subject.id, detail=name))
        for name, label in labels.items()
        if name != page
    ]
    if page != PROFILE:
        offers = [Shortcut.PLAY.offer(Tone.MAIN), Shortcut.TRAIN.offer(), Shortcut.GAMES.offer()]
    elif subject.id == viewer.id:
        offers = [Shortcut.PLAY.offer(Tone.MAIN), share_profile_offer(viewer.id), archive_offer()]
    else:
        offers = [Shortcut.PLAY.offer(Tone.MAIN)]
    await request.reply.panel(replace(screen, rows=[*in_rows(tabs), buttons_for(offers)]))


def _pages(figures: Stats) -> dict[str, str]:
    """The label of each page that has something on it, by the name that its button carries."""
    pages = {
        PROFILE: (_("Profile"), True),
        MEDALS: (_("Medals"), True),
        "summary": (_("Summary"), stats_summary(figures)),
        "computer": (_("The computer"), figures.computer),
        "duels": (_("Duels"), figures.duels),
        "daily": (_("Daily challenge"), RuleSet.CLASSIC in figures.dailies),
        "sonar": (RuleSet.SONAR.label, RuleSet.SONAR in figures.dailies),
        "accuracy": (_("Accuracy"), figures.accuracy),
    }
    return {name: label for name, (label, has_figures) in pages.items() if has_figures}


def _heading(member: Member) -> str:
    return dotted(f"**{escape_name(member.name)}**", _("Sea Battle stats"))


def _figures_screen(member: Member, figures: Stats, page: str, text_mode: bool) -> Screen:
    picture = None if text_mode else _picture(figures, page)
    return Screen(
        _heading(member), (), [picture] if picture else [], [_card(figures, page, picture)]
    )


def _picture(figures: Stats, page: str) -> Picture | None:
    if page == "duels":
        ratings = {key.label: duel.history for key, duel in figures.duels.items() if duel.history}
        return rating_picture(ratings) if ratings else None
    if page in _DAILY_PAGES:
        shots = figures.dailies[_DAILY_PAGES[page]]
        return spread_picture(Counter(shots.values()), shots[max(shots)])
    if page == "accuracy":
        return accuracy_picture({key.label: one for key, one in figures.accuracy.items()})
    return None


def _card(figures: Stats, page: str, picture: Picture | None) -> Embed:
    if page == "computer":
        return _against_computer(figures)
    if page == "duels":
        return _duels(figures, picture)
    if page in _DAILY_PAGES:
        return _dailies(figures, _DAILY_PAGES[page], picture)
    if page == "accuracy":
        told = (describe_accuracy(key.label, one) for key, one in figures.accuracy.items())
        return card(_("Accuracy"), lines(*told), picture)
    sections = (f"**{heading}**\n{text}" for heading, text in stats_summary(figures).items())
    return Embed(description=lines(*sections, _titles(figures)), colour=NAVY)


def _against_computer(figures: Stats) -> Embed:
    rows = (
        lines(f"**{dotted(rule_set.label, level.label)}**", _record(record))
        for rule_set in BATTLE_RULE_SETS
        for level in Level
        if (record := figures.computer.get((rule_set, level)))
    )
    return card(_("Against the computer"), lines(*rows))


def _record(record: Record) -> str:
    if record.fewest_shots is None:
        return tally_text(record.played, record.won)
    bests = dotted(
        _("Fewest shots {shots}", shots=record.fewest_shots),
        _("Best time {time}", time=duration(record.best_seconds or 0)),
    )
    streaks = streaks_text(record.streak, record.best_streak)
    return lines(tally_text(record.played, record.won), bests, streaks)


def _duels(figures: Stats, graph: Picture | None) -> Embed:
    text = None
    if figures.head_to_head:
        yours, theirs = figures.head_to_head
        text = _(
            "Head to head: you have won **{yours}**, and they have won **{theirs}**.",
            yours=yours,
            theirs=theirs,
        )
    title = _("Duels in this server") if figures.in_server else _("Duels outside servers")
    embed = card(title, text, graph)
    for rule_set in BATTLE_RULE_SETS:
        if duel := figures.duels.get(rule_set):
            embed.add_field(name=rule_set.label, value=lines(*duel_record(duel)))
    return embed


def _dailies(figures: Stats, rule_set: RuleSet, spread: Picture | None) -> Embed:
    shots = list(figures.dailies[rule_set].values())
    text = lines(
        dotted(
            ngettext("{count} day finished", "{count} days finished", len(shots)),
            ngettext("best {count} shot", "best {count} shots", min(shots)),
            _("average {shots}", shots=number(sum(shots) / len(shots), 1)),
            _("worst {shots}", shots=max(shots)),
        ),
        streaks_text(figures.streak, figures.best_streak),
    )
    embed = card(dotted(_("Daily challenge"), rule_set.label), text, spread)
    if figures.titles:
        embed.add_field(name=_("Titles in this server"), value=_titles(figures))
    return embed


def _titles(figures: Stats) -> str:
    months = [season_name(one) for one in figures.titles if one.span is Span.MONTH]
    weeks = len(figures.titles) - len(months)
    months_won = ngettext("👑 {count} month won", "👑 {count} months won", len(months))
    return lines(
        dotted(months_won, *months[:_TITLES_NAMED]) if months else None,
        ngettext("🥇 {count} week won", "🥇 {count} weeks won", weeks) if weeks else None,
    )
