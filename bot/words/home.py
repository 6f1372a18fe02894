"""What the home and the lists of games say and offer.

To add something to the home, add an `Entry` to `main_entries` or to `more_entries`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from renderers.words import days_text, shots_text
from seabattle.engine import RuleSet
from seabattle.features.home.home import Home
from seabattle.language import Phrase, _, date_name, ngettext, phrase
from seabattle.model import MatchView, Phase, Place, Subject
from seabattle.play.overview import FinishedGame, OpenGame
from seabattle.times.local_time import date_in

from .archive import archive_offer
from .daily import sonar_text
from .events.kinds import KIND_WORDS, event_entry, wants_players, way_in
from .game import play_offer, words_for
from .offers import Entry, Offer, Shortcut, Tone, page_offer
from .private_duel import someone_offer
from .sonar import practice_entry
from .terms import daily_title, dotted, rule_set_text, rules_text


class Suggestion(NamedTuple):
    """The one thing to do next."""

    reason: str
    title: str
    about: str
    offers: Sequence[Offer]
    icon: str
    under: str
    """The verb of the main entry that also leads to it."""
    game: MatchView | None = None
    """The game that it is about, if any. Its title and `about` may then hold members' names."""


def suggestion(home: Home) -> Suggestion:
    """Choose the one thing to do next. Whatever has other people waiting comes first."""
    due = [one for one in home.games if one.is_their_turn]
    if duel := next((one for one in due if one.view.pace), None):
        return _carry_on(duel)
    for challenge in home.challenges:
        entry = challenge_entry(challenge)
        told = entry.state, entry.offer.label, entry.about
        return Suggestion(*told, [accept_offer(challenge)], entry.icon, "play-someone", challenge)
    for found in filter(wants_players, home.events):
        entry, about = event_entry(found), KIND_WORDS[found.event.kind].about.translated()
        title = dotted(entry.offer.label, entry.about)
        return Suggestion(entry.state, title, about, [way_in(found)], entry.icon, "events")
    if due:
        return _carry_on(due[0])
    play = Shortcut.PLAY.label
    if home.has_played and home.daily is None:
        reason = _("Keep your streak going") if home.streak else _("Today's fleet is out")
        offers = [Offer("today", play, tone=Tone.MAIN)]
        return Suggestion(reason, _daily_name(home), _daily_about(home), offers, "today", "today")
    return Suggestion(
        _("Another battle?") if home.has_played else _("Start here"),
        dotted(home.level.label, rules_text(home.rules)),
        _("Sink the enemy's fleet before yours goes down."),
        [Offer("play-computer", play, tone=Tone.MAIN)],
        home.level,
        "computer",
    )


def main_entries(home: Home) -> list[Entry]:
    """The five ways to play, in their fixed order."""
    due, on = sum(one.is_their_turn for one in home.games), len(home.events)
    open_games = ngettext("{count} game under way", "{count} games under way", len(home.games))
    open_challenges = ngettext(
        "{count} open challenge", "{count} open challenges", len(home.challenges)
    )
    return [
        Entry(
            Offer("resume", _("Resume"), is_done=not home.games),
            open_games if home.games else _("No game under way"),
            _("Your turn") if due else "",
            is_due=bool(due),
            icon="resume",
        ),
        _daily_entry(home),
        Entry(
            Offer("computer", Shortcut.COMPUTER.label),
            dotted(home.level.label, rules_text(home.rules)),
            icon=home.level,
        ),
        Entry(
            someone_offer(),
            _("A member, a friend or a stranger"),
            open_challenges if home.challenges else "",
            is_due=bool(home.challenges),
            icon="someone",
        ),
        Entry(
            Offer("events", events_title()),
            _("Hunts, raids, arenas and tournaments"),
            ngettext("{count} to join", "{count} to join", on) if on else "",
            is_due=any(map(wants_players, home.events)),
            icon="events",
        ),
    ]


def more_entries(place: Place) -> list[Entry]:
    """What else the page's home leads to. In Discord, each has a command or a button."""
    tables = [Entry(page_offer(_("Leaderboards"), "tables"), icon="tables")]
    return [
        Entry(Shortcut.STATS.offer(), icon="profile"),
        Entry(Shortcut.GAMES.offer(), icon="games"),
        *(tables if place.server_id else []),
        practice_entry()._replace(about=""),
        Entry(archive_offer(), icon="archive"),
        Entry(Shortcut.TRAIN.offer(), icon="train"),
        Entry(Shortcut.SETTINGS.offer(), icon="settings"),
        Entry(Shortcut.HELP.offer(), icon="help"),
    ]


def events_title() -> str:
    return _("Events")


def game_entry(view: MatchView, state: str, *, is_due: bool = False) -> Entry:
    """A game in one of the page's lists."""
    words = words_for(view)
    icon = view.level or ("today" if view.day else "hunt" if view.board.is_hunt else "someone")
    offer = page_offer(words.title(), str(Subject.game(view.id)))
    return Entry(offer, words.subtitle(), state, is_due, icon)


def open_game_entry(game: OpenGame) -> Entry:
    return game_entry(game.view, waiting_for(game), is_due=game.is_their_turn)


def finished_game_entry(game: FinishedGame, zone: str | None) -> Entry:
    view = game.view
    entry = game_entry(view, "" if game.is_won is None else result_text(game))
    day = date_name(date_in(zone, view.ended_at)) if view.ended_at else None
    return entry._replace(about=dotted(day, entry.about, finished_figures(game)))


def challenge_entry(challenge: MatchView) -> Entry:
    """Someone else's open challenge."""
    entry = game_entry(challenge, _("Anyone may accept"), is_due=True)
    return entry._replace(offer=Offer("see-challenge", entry.offer.label, {"game": challenge.id}))


def accept_offer(challenge: MatchView) -> Offer:
    return Offer("accept", _("Accept"), {"game": challenge.id}, Tone.MAIN)


def result_text(game: FinishedGame) -> str:
    return _("🏆 **Won**") if game.is_won else _("**Lost**")


def finished_figures(game: FinishedGame) -> str:
    accuracy = game.accuracy
    return dotted(
        shots_text(game.view.shots_by(game.view.own_side)),
        None if accuracy is None else _("accuracy {accuracy}%", accuracy=round(accuracy)),
    )


def waiting_for(game: OpenGame) -> str:
    """Say whether an open game is waiting for the member or for their opponent."""
    if game.view.phase is Phase.OFFERED and game.view.has_own_places:
        return _("No opponent yet")
    if game.view.phase is Phase.OFFERED:
        return _("Your answer") if game.is_their_turn else _("Challenge sent")
    if game.view.is_ahead and game.view.side_to_fire == game.view.side:
        return _("You can fire ahead")
    return _("Your turn") if game.is_their_turn else _("Their turn")


def sign_out_offer(user_id: int) -> Offer:
    return Offer("sign-out", _("Sign out everywhere"), {"member": user_id})


def signed_out() -> Phrase:
    return phrase("You are signed out of the touch board on every device.")


def _carry_on(game: OpenGame) -> Suggestion:
    entry, view = open_game_entry(game), game.view
    reason, offers = entry.state, [play_offer(view.id)._replace(label=_("Carry on"))]
    if view.phase is Phase.OFFERED and view.side == 1:
        reason, offers = _("You are challenged!"), words_for(view).offers()
    return Suggestion(reason, entry.offer.label, entry.about, offers, entry.icon, "resume", view)


def _daily_entry(home: Home) -> Entry:
    daily, state = home.daily, ""
    about = words_for(daily).verdict() if daily and daily.is_over else _daily_name(home)
    if home.streak:
        state = f"🔥 {days_text(home.streak)}"
    return Entry(Offer("today", Shortcut.DAILY.label), about, state, icon="today")


def _daily_name(home: Home) -> str:
    return dotted(daily_title(home.today), sonar_text(home.today) if home.is_sonar_day else None)


def _daily_about(home: Home) -> str:
    if home.is_sonar_day:
        return rule_set_text(RuleSet.SONAR)
    return _("One fleet for everyone, and one go each. Fewest shots wins.")
