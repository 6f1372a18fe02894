"""A tournament's public messages: its post, and the news of how it ended."""

from discord.utils import format_dt

from renderers.bracket_words import round_name
from renderers.cards.bracket import bracket_picture, shown_as_numbers
from seabattle.features.events.event import Stage, news_of
from seabattle.features.events.tournament import TOURNAMENT, tournaments
from seabattle.features.events.tournament.tournament import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    ROUND_POST,
    ROUND_SUBJECTS,
    Tournament,
)
from seabattle.language import _, ngettext
from seabattle.locales import in_language
from seabattle.model import MatchView, Phase, Place, timers
from seabattle.play import watching
from seabattle.posts.posts import KeptPost

from ....delivery.failures import Undelivered
from ....screens.controls import Control
from ....screens.names import escape_name
from ....screens.offers import buttons_for
from ....screens.screen import Button, Screen
from ....screens.wording import relative, small
from ....words.events.tournament import (
    entrant_offers,
    entrants_title,
    names_of,
    organiser_offers,
    rounds_of,
)
from ....words.terms import duration, lines
from ...play.touch_board import page_button
from ...posts import Announcer
from ..common import EventPoster
from . import wording

_ROOM_FOR_ENTRANTS, _ROOM_FOR_KEY = 1200, 1000
"""Characters allowed for the entrants, and for the names that the picture shows only as seeds."""


class TournamentPoster(EventPoster, kind=TOURNAMENT):
    def marker(self) -> Control:
        return Control("bracket", self.key.subject, detail=wording.IN_WORDS)

    async def destination(self, post: KeptPost) -> Place | None:
        """Send a missing post again while the tournament is open or its end is unannounced."""
        tournament = await tournaments.load(self.context, self.key.subject)
        return post.place if tournament.is_open or tournament.owes_news else None

    async def refused(self, post: KeptPost, failure: Undelivered) -> None:
        """Retry a post that has yet to go out, since entrants are waiting for it."""
        if post.message_id:
            await super().refused(post, failure)
        else:
            await self.retry_later(post, failure)

    async def draw_event(self) -> Screen:
        tournament = await tournaments.load(self.context, self.key.subject)
        if tournament.stage is Stage.WAITING:
            return _sign_up(tournament)
        if tournament.size:
            games = await watching.public_views(self.context, tournament.open_game_ids)
            page = page_button(self.context, tournament)
            return await self.context.analysis_workers.run(_bracket, tournament, games, page)
        text = lines(wording.heading(tournament), wording.ending(tournament))
        return Screen(
            text, [[*buttons_for(entrant_offers(tournament)), wording.words_button(tournament)]]
        )


class NewsPoster(TournamentPoster, kind=news_of(TOURNAMENT)):
    """The announcement of how a tournament ended."""

    def marker(self) -> Control:
        return wording.bracket_button(self.key.subject, wording.NEWS).control

    async def destination(self, post: KeptPost) -> Place | None:
        return post.place if post.message_id is None else None

    async def draw_event(self) -> Screen:
        tournament = await tournaments.load(self.context, self.key.subject)
        return await self.context.analysis_workers.run(_news, tournament)


class RoundPoster(Announcer, kind=ROUND_POST):
    """The one message that calls the players of a round whose games get no boards."""

    async def draw(self) -> Screen:
        tournament_id, round_of = divmod(self.key.subject, ROUND_SUBJECTS)
        tournament = await tournaments.load(self.context, tournament_id)
        pairings = (one for one in tournament.bracket.playable if one.spot.round_of == round_of)
        entrants = (tournament.by_seed.get(seed) for one in pairings for seed in one.players)
        pinged = [one.member.id for one in entrants if one and one.takes_pings]
        with in_language(await self.server_language()):
            text = lines(
                _(
                    "🏆 **{round}**: tap **Play** for your game. A no-show loses.",
                    round=round_name(round_of),
                ),
                " ".join(f"<@{one}>" for one in pinged),
            )
            buttons = [
                wording.play_button(tournament_id, round_of),
                wording.bracket_button(tournament_id, f"r{round_of}"),
            ]
        return Screen(text, [buttons], ping_users=pinged)

    def marker(self) -> Control:
        return wording.play_button(*divmod(self.key.subject, ROUND_SUBJECTS)).control

    async def refused(self, post: KeptPost, failure: Undelivered) -> None:
        """Keep trying, since the round waits until its players have been called."""
        await self.retry_later(post, failure)


def _news(tournament: Tournament) -> Screen:
    is_won = tournament.stage is Stage.FINISHED
    champion = tournament.by_seed.get(tournament.bracket.champion or 0) if is_won else None
    pinged = [champion.member.id] if champion and champion.takes_pings else []
    text = lines(
        wording.heading(tournament),
        wording.ending(tournament, f"<@{pinged[0]}>" if pinged else None),
    )
    button = wording.bracket_button(tournament.id, wording.NEWS)
    button = button if tournament.size else button._replace(label=entrants_title())
    files = [bracket_picture(rounds_of(tournament), names_of(tournament))] if champion else []
    return Screen(
        text, [[*buttons_for(entrant_offers(tournament)), button]], files, ping_users=pinged
    )


def _sign_up(tournament: Tournament) -> Screen:
    names = [escape_name(one.member.name) for one in tournament.entrants]
    turn = duration(int(timers.allowance(Phase.BATTLE, tournament.pace).total_seconds()))
    organiser = tournament.organiser
    text = lines(
        wording.heading(tournament),
        _(
            "A knockout for {fewest} to {most} players, with {time} a turn. A no-show loses.",
            fewest=FEWEST_ENTRANTS,
            most=MOST_ENTRANTS,
            time=turn,
        ),
        _when(tournament),
        "\n" + ngettext("**{count} has joined**", "**{count} have joined**", len(names))
        if names
        else "\n" + _("Nobody has joined yet. Be the first!"),
        wording.as_many_as_fit(names, _ROOM_FOR_ENTRANTS),
        small(_("Organised by {name}.", name=escape_name(organiser.name))) if organiser else None,
    )
    for_players = [*buttons_for(entrant_offers(tournament)), wording.words_button(tournament)]
    return Screen(text, [for_players, buttons_for(organiser_offers(tournament))])


def _when(tournament: Tournament) -> str:
    at = tournament.starts_at
    if tournament.starts_itself:
        return _("It starts {when}: {time}.", when=relative(at), time=format_dt(at, "f"))
    return _(
        "It starts when its organiser taps **Start**, or else lapses {when}.", when=relative(at)
    )


def _bracket(tournament: Tournament, games: list[MatchView], page: list[Button]) -> Screen:
    rounds, names = rounds_of(tournament, games), names_of(tournament)
    key = [f"**#{seed}** {escape_name(names[seed])}" for seed in shown_as_numbers(rounds, names)]
    text = lines(
        wording.heading(tournament),
        wording.ending(tournament) or _progress(tournament),
        small(wording.as_many_as_fit(key, _ROOM_FOR_KEY)),
    )
    words = wording.words_button(tournament)
    offers = buttons_for([*entrant_offers(tournament), *organiser_offers(tournament)])
    buttons = [words, *page, *offers] if tournament.is_open else [*offers, words]
    return Screen(text, [buttons], [bracket_picture(rounds, names)])


def _progress(tournament: Tournament) -> str:
    earliest = tournament.bracket.playable[0].spot.round_of
    return _(
        "Now playing: **{round}**. Each game starts by itself, with a ping to its players.",
        round=round_name(earliest),
    )
