"""A `Match` as a row of the games table, and back."""

from collections.abc import Callable, Mapping, MutableMapping
from operator import attrgetter
from typing import Any

from seabattle.engine import (
    CLASSIC,
    Game,
    Level,
    Refusal,
    RuleSet,
    format_fleet,
    parse_fleet,
    rules_for,
)
from seabattle.members.preferences import preferences_from
from seabattle.model import (
    CareerGain,
    Ending,
    Notice,
    Pace,
    Phase,
    Place,
    PlaceKind,
    RatingChange,
    Remark,
    Seat,
    Timer,
    UnreadableGame,
)
from seabattle.model.match import Match
from seabattle.play.mode import MODES
from seabattle.runtime.caches import expiring

_SQUARES = {str(square): square for square in CLASSIC.squares}
_NAMES = {square: name for name, square in _SQUARES.items()}

_replayed: MutableMapping[int, tuple[dict[str, Any], Game]] = expiring(120, most=5000)
"""Games lately rebuilt from their rows or saved, by id, each with its `_game_columns`."""

_STORED_AS_THEY_ARE = (
    "version",
    "mode",
    "message_id",
    "rated",
    "day",
    "seed",
    "salt",
    "hints",
    "hinted_turn",
    "winner",
    "rematch_side",
    "rematch_id",
    "created_at",
    "started_at",
    "ended_at",
    "redraw_at",
    "ping_id",
    "uncovered",
    "private",
    "language",
    "round_of",
    "covered",
    "event_id",
    "quiet",
    "call_at",
    "called_step",
    "ended_by",
    "second_language",
)
_PLAIN_VALUES = attrgetter(*_STORED_AS_THEY_ARE)
_SECOND_PLACE = ("second_guild_id", "second_channel_id", "second_place_kind")
_ENUMS = {
    "phase": Phase,
    "level": Level,
    "pace": Pace,
    "ending": Ending,
    "notice": Notice,
}


def to_row(match: Match) -> dict[str, Any]:
    row = _game_columns(match)
    for columns_of in _PARTS.values():
        row |= columns_of(match)
    return row


def changed_columns(before: Match, after: Match) -> dict[str, Any]:
    """The columns to write for a change. Only the parts that differ are turned into columns."""
    known = _replayed.get(before.id)
    old = known[0] if known and known[1] is before.game else _game_columns(before)
    new = _game_columns(after)
    _replayed[before.id] = new, after.game
    for source_of, columns_of in _PARTS.items():
        if source_of(before) != source_of(after):
            old, new = old | columns_of(before), new | columns_of(after)
    changes = {name: value for name, value in new.items() if value != old[name]}
    # These can change as a game is read: for an outage, and for the front end that is reading it.
    changes |= {"timer_since": after.timer.since, "deadline": after.timer.deadline}
    return changes | {"on_page_0": after.seats[0].on_page, "on_page_1": after.seats[1].on_page}


def _game_columns(match: Match) -> dict[str, Any]:
    """The columns that the engine's game is rebuilt from."""
    game, rules = match.game, match.rules
    return {
        "mode": match.mode,
        "rule_set": str(rules.rule_set),
        "touching": rules.touching,
        "extra_shot": rules.extra_shot,
        "salvo": rules.salvo,
        "fleet_0": format_fleet(game.fleets[0]),
        "fleet_1": format_fleet(game.fleets[1]),
        "first_side": match.first_side,
        "shots": " ".join([_NAMES[move.shot.square] for move in game.moves]),
    }


def _plain_columns(match: Match) -> dict[str, Any]:
    return dict(zip(_STORED_AS_THEY_ARE, _PLAIN_VALUES(match), strict=True))


def _enum_columns(match: Match) -> dict[str, Any]:
    return {name: (value := getattr(match, name)) and str(value) for name in _ENUMS}


def _place_columns(match: Match) -> dict[str, Any]:
    second = match.second_place
    row = dict(
        zip(_SECOND_PLACE, (*second, str(second.kind)) if second else [None] * 3, strict=True)
    )
    return {**row, **match.place._asdict(), "place_kind": str(match.place.kind)}


def _timer_columns(match: Match) -> dict[str, Any]:
    timer = match.timer
    return {
        "timer_since": timer.since,
        "deadline": timer.deadline,
        "wake_at": timer.wake_at,
        "reminded": timer.reminded,
    }


def _aim_columns(match: Match) -> dict[str, Any]:
    ahead, picks = (" ".join([_NAMES[at] for at in one]) for one in (match.ahead, match.picks))
    side = match.side_to_fire
    return {"ahead": ahead or None, f"picks_{side}": picks or None, f"picks_{1 - side}": None}


def _seat_columns(match: Match) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for side, seat in enumerate(match.seats):
        rating, change, provisional = seat.rating or (None, None, None)
        remark, after_shots, said_at = seat.remark or (None, None, None)
        row |= {
            f"player_{side}": seat.user_id,
            f"name_{side}": seat.name,
            f"draft_{side}": seat.draft,
            f"ready_{side}": seat.ready,
            f"rating_{side}": rating,
            f"change_{side}": change,
            f"provisional_{side}": provisional,
            f"on_page_{side}": seat.on_page,
            f"remark_{side}": remark,
            f"remark_shots_{side}": after_shots,
            f"remark_at_{side}": said_at,
            f"career_{side}": seat.career and _career_text(seat.career),
        }
    return row


_PARTS: dict[Callable[[Match], object], Callable[[Match], dict[str, Any]]] = {
    _PLAIN_VALUES: _plain_columns,
    attrgetter(*_ENUMS): _enum_columns,
    lambda match: [
        (one, one.kind) for one in (match.place, match.second_place) if one
    ]: _place_columns,
    attrgetter("timer"): _timer_columns,
    lambda match: (match.ahead, match.picks, match.picks and match.side_to_fire): _aim_columns,
    attrgetter("seats"): _seat_columns,
}
"""The rest of a row: what each part is made from, and the function that makes it."""


def from_row(row: Mapping[Any, Any]) -> Match:
    try:
        return _match(row)
    except (Refusal, ValueError, LookupError, TypeError, AttributeError):
        # The cause is dropped because it may quote a fleet.
        raise UnreadableGame(row["id"]) from None


def _match(row: Mapping[Any, Any]) -> Match:
    fields = {name: row[name] for name in _STORED_AS_THEY_ARE}
    fields |= {
        name: None if row[name] is None else kind(row[name]) for name, kind in _ENUMS.items()
    }
    fields |= {name: bool(row[name]) for name in ("uncovered", "covered", "private", "quiet")}
    picks = row["picks_0"] or row["picks_1"] or ""
    kind = row["place_kind"] and PlaceKind(row["place_kind"])
    place = Place(row["guild_id"], row["channel_id"], kind)
    if place.server_id and not MODES[row["mode"]].has_own_places:
        fields["language"] = row["server_language"]
    if row["second_place_kind"]:
        guild_id, channel_id, kind = (row[name] for name in _SECOND_PLACE)
        fields["second_place"] = Place(guild_id, channel_id, PlaceKind(kind))
    if row["ahead"]:
        fields["ahead"] = tuple(_SQUARES[name] for name in row["ahead"].split())
    known = _replayed.get(row["id"])
    game = known[1] if known and known[0].items() <= row.items() else None
    match = Match(
        id=row["id"],
        place=place,
        seats=(_seat(row, 0), _seat(row, 1)),
        game=game or _replay(row),
        picks=tuple(_SQUARES[name] for name in picks.split()),
        timer=Timer(row["timer_since"], row["deadline"], row["wake_at"], row["reminded"]),
        **fields,
    )
    if game is None:
        _replayed[match.id] = _game_columns(match), match.game
    return match


def _replay(row: Mapping[Any, Any]) -> Game:
    rules = rules_for(
        RuleSet(row["rule_set"]), row["touching"], row["extra_shot"], bool(row["salvo"])
    )
    own = parse_fleet(row["fleet_0"], rules) if MODES[row["mode"]].has_own_fleet else ()
    game = Game(rules, (own, parse_fleet(row["fleet_1"], rules)), row["first_side"])
    return game.play([_SQUARES[name] for name in row["shots"].split()])


def _seat(row: Mapping[Any, Any], side: int) -> Seat:
    rating = RatingChange(row[f"rating_{side}"], row[f"change_{side}"], row[f"provisional_{side}"])
    remark = row[f"remark_{side}"], row[f"remark_shots_{side}"], row[f"remark_at_{side}"]
    return Seat(
        user_id=row[f"player_{side}"],
        name=row[f"name_{side}"],
        ready=row[f"ready_{side}"],
        draft=row[f"draft_{side}"],
        rating=None if row[f"rating_{side}"] is None else rating,
        preferences=preferences_from(
            row[f"text_mode_{side}"],
            row[f"pings_{side}"],
            row[f"listed_{side}"],
            row[f"remarks_{side}"],
        ),
        career=_career_gain(text) if (text := row[f"career_{side}"]) else None,
        remark=Remark(*remark) if remark[0] else None,
        on_page=bool(row[f"on_page_{side}"]),
    )


def _career_text(gain: CareerGain) -> str:
    return " ".join([str(gain.points), str(gain.total), *gain.medals])


def _career_gain(text: str) -> CareerGain:
    points, total, *medals = text.split()
    return CareerGain(int(points), int(total), tuple(medals))
