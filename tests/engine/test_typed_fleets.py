from gettext import NullTranslations
from random import Random

import pytest

from renderers import describe_chart, describe_fleet, setup_picture
from seabattle.engine import (
    CLASSIC,
    GRID,
    MAX_FLEET_TEXT,
    Chart,
    Refusal,
    answer,
    format_fleet,
    parse_fleet,
    random_fleet,
)
from seabattle.language import Language, speaking
from seabattle.locales import in_language

FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"
BETWEEN_SHIPS = [", ", ",", "; ", ". ", " / ", " | ", "\n", "\r\n", ",\n", " and ", "、", "\n- "]
ACROSS, DOWN = ["H", "across", "right", "horizontal", "east", "→"], ["V", "down", "vertical", "↓"]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def by_ends(rng):
    join = rng.choice(["-", " - ", "–", " to ", " ", ":", "..", " → ", "->"])
    return lambda ship: join.join(map(str, shuffled({ship.start, ship.squares[-1]}, rng)))


def by_direction(rng):
    shape = rng.choice(["{0} {1}", "{0}{1}", "{0} ({1})", "{0}-{1}", "{1} from {0}"])
    return lambda ship: shape.format(ship.start, rng.choice(ACROSS if ship.across else DOWN))


def by_every_square(rng):
    join = rng.choice(["-", " "])
    return lambda ship: join.join(map(str, ship.squares))


def shuffled(items, rng):
    return rng.sample(sorted(items), len(items))


def positions(fleet):
    return {frozenset(ship.squares) for ship in fleet}


def written(ships, write, rng, separators):
    text = rng.choice(separators).join(map(write, ships)) + rng.choice(["", ".", " ", "\n"])
    case = rng.choice([str, str.lower, str.upper])
    return case(text).translate(FULL_WIDTH if rng.random() < 0.1 else {})


@pytest.mark.parametrize("rules", [CLASSIC, GRID], ids=["classic", "grid"])
@pytest.mark.parametrize("form", [by_ends, by_direction, by_every_square])
def test_fleets_without_names_are_read_back(rules, form):
    rng = Random(1)
    # Spaces alone cannot part ships where a ship may have one square.
    separators = BETWEEN_SHIPS + [" "] * 3 * (rules is CLASSIC)
    for _ in range(200):
        fleet = random_fleet(rules, rng)
        ships = fleet if form is by_direction else shuffled(fleet, rng)
        text = written(ships, form(rng), rng, separators)
        assert positions(parse_fleet(text, rules)) == positions(fleet), text


@pytest.mark.parametrize("rules", [CLASSIC, GRID], ids=["classic", "grid"])
@pytest.mark.parametrize("form", [by_ends, by_direction, by_every_square])
@pytest.mark.parametrize(
    "shape", ["{name} {at}", "{name}: {at}", "{name} ({length}) - {at}", "{at} ({name})"]
)
def test_fleets_with_names_are_read_back_in_any_order(rules, form, shape):
    rng = Random(2)
    separators = BETWEEN_SHIPS + [" "] * 3 * (rules is CLASSIC)
    for _ in range(60):
        fleet, place = random_fleet(rules, rng), form(rng)

        def write(ship, place=place):
            return shape.format(name=ship.kind.name, length=ship.kind.length, at=place(ship))

        text = written(shuffled(fleet, rng), write, rng, separators)
        assert set(parse_fleet(text, rules)) == set(fleet), text


@pytest.mark.parametrize("form", [by_ends, by_direction, by_every_square])
@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", "Carrier, Battleship, Destroyer, Submarine, Patrol Boat"),
        ("de", "Carrier, Battleship, Destroyer, Submarine, Patrol Boat"),
        ("de", "Flugzeugträger, Schlachtschiff, Zerstörer, U-Boot, Patrouillenboot"),
        ("es", "Portaviones, Acorazado, Destructor, Submarino, Lancha patrullera"),
        ("fr", "Porte-avions, Cuirassé, Destroyer, Sous-marin, Patrouilleur"),
        ("fr", "Porte-avions, Croiseur, Contre-torpilleur, Sous-marin, Torpilleur"),
        ("pt_BR", "Porta-aviões, Encouraçado, Contratorpedeiro, Submarino, Barco de patrulha"),
        ("ru", "Авианосец, Линкор, Эсминец, Подводная лодка, Патрульный катер"),
    ],
)
def test_the_boxed_games_names_are_read_in_any_order(form, language, names):
    rng, name_of = Random(6), dict(zip(CLASSIC.ships, names.split(", "), strict=True))
    for _ in range(20):
        fleet, place = random_fleet(CLASSIC, rng), form(rng)
        ships = [f"{name_of[ship.kind]} {place(ship)}" for ship in shuffled(fleet, rng)]
        with in_language(language):
            text = rng.choice([", ", "\n", " "]).join(ships)
            assert parse_fleet(text, CLASSIC) == fleet, text


def test_where_there_are_patrol_boats_names_keep_their_own_lengths():
    with pytest.raises(Refusal, match="Destroyer needs length 2"):
        parse_fleet("Destroyer A1-A3, C1-D1, C3-C4, G7, E5", GRID)


class Foreign(NullTranslations):
    def gettext(self, message):
        return {
            "Carrier": "Porte-avions",
            "Cruiser": "Крейсер",
            "Destroyer": "Zerstörer",
            "{first} to {last}": "de {first} à {last}",
        }.get(message, message)


@pytest.mark.parametrize("rules", [CLASSIC, GRID], ids=["classic", "grid"])
@pytest.mark.parametrize("catalogue", [NullTranslations(), Foreign()], ids=["english", "foreign"])
def test_read_outs_are_read_back_at_any_stage_of_a_game(rules, catalogue):
    rng = Random(3)
    for _ in range(25):
        chart = Chart(rules, fleet=(fleet := random_fleet(rules, rng)))
        for square in rng.sample(rules.squares, rng.randrange(len(rules.squares))):
            if chart.afloat:
                chart = chart.after(answer(rules, fleet, chart.tried, square))
        with speaking(Language("en", catalogue)):
            for text in (describe_fleet(fleet), describe_chart(chart, "Ann B2's fleet")):
                assert set(parse_fleet(text, rules)) == set(fleet), text


@pytest.mark.parametrize("text", [FLEET, "A1-A5 B1-E1 C1-C3 E3-G3 J9-J10"])
def test_the_setup_pictures_alt_text_is_read_back(text):
    fleet = parse_fleet(text, CLASSIC)
    assert parse_fleet(setup_picture(CLASSIC, fleet, 1, 0).alt, CLASSIC) == fleet


@pytest.mark.parametrize(
    "text",
    [
        "A1 V, C1 H, C3 V, E3 H, J9 V",
        "A1 A5, C1 F1, C3 C5, E3 G3, J9 J10.",
        "A1, A5, C1, F1, C3, C5, E3, G3, J9, J10",
        "(A1,A5) (C1,F1) (C3,C5) (E3,G3) (J9,J10)",
        "A1,A5 C1,F1 C3,C5 E3,G3 J9-J10",
        "A1-A5 - C1-F1 - C3-C5 - E3-G3 - J9-J10",
        "A1A5 C1F1 C3C5 E3G3 J9J10",
        "A1-5 C1-F1 C3-5 E3-G3 J9-10",
        "a 1 to a 5, c 1 to f 1, c 3 to c 5, e 3 to g 3, j 9 to j 10",
        "1a-5a 1c-1f 3c-5c 3e-3g 9j-10j",
        "A5 up, F1 left, C5 north, G3 west, J10 up",
        "J9 V 2, C3 V 3, E3 H 3, A1 V 5, C1 H 4",
        "J9-J10, A1 down, C1-F1, C3 down to C5, E3 across",
        "1. A1-A5 2. C1-F1 3. C3-C5 4. E3-G3 5. J9-J10",
        "1) Carrier (5) A1 V\n2) Battleship (4) C1 H\n3) C3 V\n4) Sub E3 H\n5) J9 V",
        "Carrier, A1, down, Dreadnought, C1, across, C3, down, E3, across, J9, down",
        "Carrier A1-A5, Battleship C1-F1, Destroyer C3-C5, Submarine E3-G3, Patrol Boat J9-J10",
        "A1 V, C1 H, Destroyer (3) C3 V, E3 H, J9 V",
        "A1 V, C1 H, Cruiser C3 V, E3 H, Patrol Boat J9 V",
        "My fleet: `А1-А5 С1-F1 с3-с5 E3-G3 J9-J10`",
    ],
)
def test_other_ways_of_writing_one_fleet(text):
    assert format_fleet(parse_fleet(text, CLASSIC)) == FLEET


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A1-A5 C1-F1 C3-C5 E3-G3 J9-J11", "no row 11 .* Check ship 5"),
        ("A1-A5 J9-J1O C1-F1 C3-C5 E3-G3", "Ship 2 is unreadable"),
        ("A1 V, C1 sideways, C3 V, E3 H, J9 V", "Ship 2 is unreadable"),
        ("A1-A5 C1 C3-C5 E3-G3 J9-J10", "Ship 2 has only one square, C1"),
        ("A1 V, C1 H, C3 V, E3 H", "I count 4 ships, not 5"),
        (f"{FLEET} A9-B9", "I count 6 ships, not 5"),
        ("J9 V, A1 V, C1 H, C3 V, E3 H", "Carrier has length 5, so from J9 .* longest first"),
        ("Carrier A1-A4, C1-G1, C3-C5, E3-G3, J9-J10", "Carrier needs length 5, but A1-A4"),
        ("A1-A5, C1-F1, C3-C5, E3-G3, Patrol Boat J8-J10", "needs length 2, but J8-J10"),
        ("A1 V, C1 H, Destroyer C3 V, E3 H, Destroyer J9 V", "one Destroyer too many"),
        ("Cruiser A1 V, Cruiser C1 H, C3 V, E3 H, J9 V", "one Cruiser too many"),
        ("A1-A5 H, C1-F1, C3-C5, E3-G3, J9-J10", "Ship 1 has a name, number or direction"),
        ("A1 V 6, C1 H, C3 V, E3 H, J9 V", "Ship 1 has a name, number or direction"),
        ("A1 A2 A5, C1-F1, C3-C5, E3-G3, J9-J10", "ship 1 do not make one unbroken line"),
        (FLEET.replace("C3-C5", "В3-В5"), "Latin letters"),
        (FLEET.replace("A5", "A⁵"), "Ship 1 is unreadable"),
        (FLEET.ljust(MAX_FLEET_TEXT + 1), "too long"),
        ("㎒" * MAX_FLEET_TEXT, "too long"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(Refusal, match=words):
        parse_fleet(text, CLASSIC)


def test_spaces_alone_are_not_guessed_at_where_a_ship_may_have_one_square():
    with pytest.raises(Refusal, match="Put commas between ships"):
        parse_fleet("A1 A2 B2 D1 D3 F1 F2 G7", GRID)


def test_a_fleet_with_a_word_added_or_lost_is_whole_or_refused():
    rng = Random(4)
    extras = [
        "Carrier",
        "Destroyer",
        "down",
        "H",
        "3",
        "9",
        ",",
        ".",
        "-",
        "\n",
        "→",
        "K1",
        "A0",
        "@",
    ]
    for _ in range(1500):
        rules = rng.choice([CLASSIC, GRID])
        form = rng.choice([by_ends, by_direction, by_every_square])(rng)
        words = written(random_fleet(rules, rng), form, rng, BETWEEN_SHIPS).split(" ")
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(3)] = rng.sample(extras, rng.randrange(3))
        try:
            fleet = parse_fleet(" ".join(words), rules)
        except Refusal as refusal:
            assert not set(str(refusal)) & set("*@<_")
        else:
            assert tuple(ship.kind for ship in fleet) == rules.ships
            assert all(square.is_on(rules.size) for ship in fleet for square in ship.squares)
