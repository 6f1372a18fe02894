"""Raids, arenas and tournaments in words. `escape` makes a member's name safe to show."""

from collections.abc import Callable, Sequence

from renderers import describe_shot
from renderers.bracket_words import Meeting
from seabattle.features.events.arena.arenas import Arena
from seabattle.features.events.arena.rules import POINTS, ArenaPlayer
from seabattle.features.events.event import Stage
from seabattle.features.events.raid.raids import Raid
from seabattle.features.events.tournament.brackets import NOBODY
from seabattle.features.events.tournament.tournament import Tournament
from seabattle.language import _, ngettext
from seabattle.model import Ending, MatchView, Phase

from .terms import dotted, points_text, rules_text

Escape = Callable[[str], str]
_MEDALS = ("🥇", "🥈", "🥉")


# Raids


def raid_title() -> str:
    # Translators: a game in which a whole channel fights the computer together.
    return _("**Raid**")


def raid_details(raid: Raid) -> str:
    level = raid.wave.level or raid.wave.rules.default_level
    wave = _("Wave {number}", number=raid.waves + 1)
    record = _("record: {score}", score=_waves(raid.record[0])) if raid.record[0] else None
    return dotted(rules_text(raid.event.rules), wave, level.label, record)


def raid_news(raid: Raid, escape: Escape) -> str:
    """Who fired the latest shot and what it did, or at the start of a wave, what is to be done."""
    latest, shots = raid.latest, raid.wave.board.target_of(0).shots
    name = escape(latest.name) if latest else _("A former player")
    if shots:
        if not latest or latest.game_id != raid.wave.id:
            name = _("A former player")
        return _("{name} fired at {shots}.", name=name, shots=describe_shot(shots[-1]))
    if raid.waves:
        return _("🎉 **{name}** sank the last ship! Here comes a new wave.", name=name)
    return _("One crew against the computer. Anyone may take the next shot.")


def raid_sinkings(raid: Raid, escape: Escape) -> str | None:
    """Who has sunk which ships in this wave."""
    titles = {kind.name: kind.title.translated() for kind in raid.event.rules.ships}
    told = [f"{titles.get(one.sank or '')}: {escape(one.name)}" for one in raid.sinkings]
    return f"💥 {dotted(*told)}" if told else None


def raid_result(raid: Raid, escape: Escape) -> list[str]:
    """How a raid ended, its score, and its best gunners."""
    is_sunk = raid.wave.ending is Ending.SUNK
    sunk = ngettext("{count} ship sunk", "{count} ships sunk", raid.ships_sunk)
    record = _("🏆 A record for this server!") if raid.is_record else None
    return [
        _("The crew's fleet has gone down.") if is_sunk else _("This raid is over."),
        dotted(_waves(raid.waves), sunk, record),
        *(
            dotted(
                f"{_MEDALS[at] if at < len(_MEDALS) else '🎖️'} {escape(one.name)}",
                f"💥 {one.sinkings}",
                f"🎯 {one.hits}/{one.shots}",
            )
            for at, one in enumerate(raid.gunners)
        ),
    ]


def _waves(count: int) -> str:
    return ngettext("{count} wave cleared", "{count} waves cleared", count)


# Arenas


def arena_title() -> str:
    # Translators: an evening of quick duels for points, in which nobody is knocked out.
    return _("**Arena**")


def arena_ending(arena: Arena, escape: Escape) -> str | None:
    if arena.event.stage in (Stage.CALLED_OFF, Stage.STRANDED):
        return _("This arena has been called off.")
    if arena.event.stage is Stage.MISSED:
        return _("This arena is called off: I was offline when it should have begun.")
    if winners := arena.champions:
        names = ", ".join(escape(one.member.name) for one in winners[:5])
        return _("👑 Champion of the arena: **{names}**", names=names)
    return None if arena.event.is_open else _("This arena is over.")


def arena_rules() -> str:
    return _("Quick duels, one after another. A win is 2 points, or 4 after two wins in a row.")


def arena_figures(player: ArenaPlayer, *, is_open: bool) -> str:
    """A player's points, with a flame for a streak and a sign for a pause."""
    signs = "🔥" * (player.next_win > POINTS) + "⏸️" * player.is_paused
    return f"{points_text(player.points)} {signs if is_open else ''}".strip()


def arena_standing(arena: Arena, user_id: int) -> str:
    """How one member stands, and what happens next for them."""
    if (player := arena.player(user_id)) is None:
        return _("You have not joined.")
    places = {one.member.id: place for place, one in arena.standings}
    place = places.get(user_id) if player.played else None
    figures = dotted(
        arena_figures(player, is_open=False) if player.played else None,
        _("Place **{place}** of {all}", place=place, all=len(places)) if place else None,
    )
    if not arena.event.is_open:
        return dotted(figures, _("This arena is over."))
    if player.game_id:
        return figures or arena_rules()
    if player.is_paused:
        return dotted(figures, _("You are paused. **Join** brings you back."))
    return dotted(figures, _("Your next game will appear here."))


# Tournaments


def names_of(tournament: Tournament) -> dict[int, str]:
    """The players' names by seed. They are not yet escaped for a message."""
    known = {seed: entrant.member.name for seed, entrant in tournament.by_seed.items()}
    return {seed: known.get(seed, _("A former player")) for seed in range(1, tournament.size + 1)}


def rounds_of(tournament: Tournament, games: Sequence[MatchView] = ()) -> list[list[Meeting]]:
    """The bracket, with how each of these games under way stands."""
    scores = {view.id: ships_afloat(view) for view in games}
    by_spot = {spot: scores.get(one.game_id) for spot, one in tournament.fixtures.items()}
    drawn = [
        [Meeting(one.seeds, one.winner, by_spot.get(one.spot)) for one in pairings]
        for pairings in tournament.bracket.rounds
    ]
    if tournament.stage is Stage.UNPLAYED:
        drawn[-1] = [drawn[-1][0]._replace(winner=NOBODY)]
    return drawn


def ships_afloat(view: MatchView) -> tuple[int, int] | None:
    one, other = (len(chart.afloat) for chart in view.board.charts)
    return (one, other) if view.phase is Phase.BATTLE and view.shots_fired else None


def tournament_ending(tournament: Tournament, escape: Escape) -> str | None:
    """How a tournament ended, if it has."""
    if tournament.stage is Stage.FINISHED:
        if seed := tournament.bracket.champion:
            return _("👑 {name} wins the tournament!", name=escape(names_of(tournament)[seed]))
        return _("There is no champion: the last players in it did not turn up.")
    return {
        Stage.CALLED_OFF: _("This tournament has been called off."),
        Stage.TOO_FEW: _("This tournament is called off: too few had joined by its start."),
        Stage.UNPLAYED: _("This tournament is called off: a title needs a game won, and none was."),
        Stage.LAPSED: _("Nobody started this tournament, so it has lapsed."),
        Stage.MISSED: _("Nobody started this tournament, so it has lapsed."),
        Stage.STRANDED: _("This tournament is called off: I could no longer post in its channel."),
    }.get(tournament.stage)
