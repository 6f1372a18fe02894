"""A `Match` as a row of the games table, and back."""

from collections.abc import Mapping, MutableMapping
from operator import itemgetter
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

_GAME_COLUMNS = itemgetter(
    *("mode", "rule_set", "touching", "extra_shot", "salvo"),
    *("fleet_0", "fleet_1", "first_side", "shots"),
)
_replayed: MutableMapping[int, tuple[object, Game]] = expiring(120, most=5000)
"""Games lately rebuilt from their rows or saved, by id."""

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
_SECOND_PLACE = ("second_guild_id", "second_channel_id", "second_place_kind")
_ENUMS = {
    "phase": Phase,
    "level": Level,
    "pace": Pace,
    "ending": Ending,
    "notice": Notice,
}


def to_row(match: Match) -> dict[str, Any]:
    row = {name: getattr(match, name) for name in _STORED_AS_THEY_ARE}
    row |= {name: (value := getattr(match, name)) and str(value) for name in _ENUMS}
    row |= match.place._asdict()
    row |= {
        "place_kind": str(match.place.kind),
        "rule_set": str(match.rules.rule_set),
        "touching": match.rules.touching,
        "extra_shot": match.rules.extra_shot,
        "salvo": match.rules.salvo,
        "first_side": match.first_side,
        "shots": " ".join([_NAMES[move.shot.square] for move in match.game.moves]),
        "timer_since": match.timer.since,
        "deadline": match.timer.deadline,
        "wake_at": match.timer.wake_at,
        "reminded": match.timer.reminded,
        "ahead": " ".join([_NAMES[square] for square in match.ahead]) or None,
    }
    second = match.second_place
    row |= zip(_SECOND_PLACE, (*second, str(second.kind)) if second else [None] * 3, strict=True)
    for side, seat in enumerate(match.seats):
        rating, change, provisional = seat.rating or (None, None, None)
        remark, after_shots, said_at = seat.remark or (None, None, None)
        picks = match.picks if side == match.side_to_fire else ()
        row |= {
            f"picks_{side}": " ".join([_NAMES[square] for square in picks]) or None,
            f"player_{side}": seat.user_id,
            f"name_{side}": seat.name,
            f"fleet_{side}": format_fleet(match.game.fleets[side]),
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
    return Match(
        id=row["id"],
        place=place,
        seats=(_seat(row, 0), _seat(row, 1)),
        game=_game(row),
        picks=tuple(_SQUARES[name] for name in picks.split()),
        timer=Timer(row["timer_since"], row["deadline"], row["wake_at"], row["reminded"]),
        **fields,
    )


def remember_game(match_id: int, row: Mapping[Any, Any], game: Game) -> None:
    """Cache a game, so that reading the same row again need not replay its shots."""
    _replayed[match_id] = _GAME_COLUMNS(row), game


def _game(row: Mapping[Any, Any]) -> Game:
    if (known := _replayed.get(row["id"])) and known[0] == _GAME_COLUMNS(row):
        return known[1]
    rules = rules_for(
        RuleSet(row["rule_set"]), row["touching"], row["extra_shot"], bool(row["salvo"])
    )
    own = parse_fleet(row["fleet_0"], rules) if MODES[row["mode"]].has_own_fleet else ()
    game = Game(rules, (own, parse_fleet(row["fleet_1"], rules)), row["first_side"])
    game = game.play([_SQUARES[name] for name in row["shots"].split()])
    remember_game(row["id"], row, game)
    return game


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
