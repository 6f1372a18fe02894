"""What each page of the help says, and the buttons under it."""

from typing import NamedTuple

from seabattle.language import Phrase, phrase

from .leaderboards import SONAR_POINTS
from .offers import Shortcut


class Topic(NamedTuple):
    title: Phrase
    paragraphs: list[Phrase]
    shortcuts: list[Shortcut]


_START = [
    phrase("Sink the enemy's fleet before yours goes down."),
    phrase("`/seabattle play` is all that you need: the computer, a friend, or today's fleet."),
]
_RULES = [
    phrase("A shot is a miss, a hit, or a sinking, which names the ship. Sink them all to win."),
    phrase(
        "**Classic**: 10×10, with ships of 5, 4, 3, 3 and 2 squares that you place. They may not "
        "touch, even at corners. One shot a turn."
    ),
    phrase(
        "**Grid**: a quick 7×7, with ships of 3, 2, 2, 1 and 1, dealt for you. They may touch, and "
        "a hit earns another shot."
    ),
    phrase(
        "**Ten**: as on paper. 10×10, with ships of 4, 3, 3, 2, 2, 2, 1, 1, 1 and 1 that you "
        "place. They may not touch, and a hit earns another shot."
    ),
    phrase(
        "**Salvo**: a turn is one shot for each of your ships afloat, all picked before any is "
        "answered. The game's first salvo is short."
    ),
    phrase(
        "**Sonar**: a puzzle, in which nothing fires back. Each number in the margin counts the "
        "ship squares in its row or column, so you need never miss."
    ),
    phrase(
        "The options `touching`, `extra_shot` and `salvo` work with every rule set but Sonar. "
        "Resigning, or leaving a battle for 24 hours, is a loss."
    ),
]
_CONTROLS = [
    phrase(
        "Tap a column, then a square. The keys stay on that column, and red ones are beside a "
        "wounded ship. Or use **Type** or `/seabattle fire`."
    ),
    phrase(
        "**My fleet** shows your ships and the keys, to you alone. **Status** reads out "
        "both fleets."
    ),
    phrase(
        "**Hint** shows the likeliest square, but a game with a hint sets no record. **Review** "
        "tells skill from luck afterwards."
    ),
    phrase(
        "`/seabattle board` brings your board to the bottom of the channel, and **My games** "
        "lists your open and finished games."
    ),
]
_TIPS = [
    phrase("- Start in the middle: more ships fit there than along the edge."),
    phrase("- Hunt on a checkerboard: a ship of two or more can't hide from it."),
    phrase("- Once the shortest ship left is three long, every third diagonal is enough."),
    phrase("- Finish a wounded ship first, along the line of your hits."),
    phrase("- Where ships may not touch, cross off the water round a wreck: nothing is there."),
    phrase("- Skip gaps too small for any ship afloat."),
    phrase("- Vary your own fleet. Opponents learn habits."),
    phrase("- **Train** sets you positions to find the best shot in, from your own games first."),
]
_LEVELS = [
    phrase("Choose the computer's level in `/seabattle play`."),
    phrase("**Easy** fires at random."),
    phrase("**Medium** usually follows up a hit."),
    phrase("**Normal** hunts on diagonals and finishes what it finds."),
    phrase("**Hard** fires where ships fit best, and skips water that can't hold one."),
    phrase("**Expert** weighs whole fleets, and notices if you hide along the edge."),
    phrase("**Nemesis** plays as Expert, and remembers where you have hidden your ships before."),
    phrase(
        "None of them can see your ships. The hash under **Status** proves that theirs never move."
    ),
]
_FRIENDS = [
    phrase("`/seabattle play`, then **Play someone**: a duel for which nobody has to be online"),
    phrase("`/seabattle challenge`: a duel with one member or anyone, over minutes or days"),
    phrase("`/seabattle hunt`: a fresh fleet that everyone hunts once, each in their own time"),
    phrase("`/seabattle raid`: the whole channel against the computer, with no sign-up"),
    phrase("`/seabattle arena`: half an hour of quick duels for points, for any crowd"),
    phrase("`/seabattle tournament`: a knockout for 3 to 64 members"),
    phrase("`/seabattle pass-and-play`: two people, one device"),
]
_SEASONS = [
    phrase(
        "There is one daily fleet, the same for everyone, and you get one go at it. Par is what "
        "Expert needs for that fleet."
    ),
    phrase(
        "Matching par earns 30 points. Each shot under par adds a point and each shot over costs "
        "one, from 1 up to 40. A week counts your best 5 days, and a month your best 20. The "
        "month's winner is its champion."
    ),
    SONAR_POINTS,
    phrase("`/seabattle leaderboard` has these tables, past months, duel ratings and records."),
]
_ACCOUNT = [
    phrase(
        "**Settings** has your language, pings, whether you are on leaderboards, and a text mode "
        "for screen readers."
    ),
    phrase("**My data** gives you all that is stored on you, or deletes it."),
    phrase(
        "With **Manage Server**, `/seabattle-admin daily` posts the daily fleet in a channel, and "
        "`/seabattle-admin settings` has the server's language, channels and roles."
    ),
    phrase(
        "`/seabattle-admin strike` takes one score out of the server's tables, `exclude` takes a "
        "member out, and `export` downloads the tables."
    ),
]

TOPICS = {
    "start": Topic(
        phrase("Sea Battle"),
        _START,
        [Shortcut.PLAY, Shortcut.GRID, Shortcut.DAILY],
    ),
    "rules": Topic(phrase("Rules"), _RULES, [Shortcut.COMPUTER, Shortcut.GRID, Shortcut.SALVO]),
    "controls": Topic(phrase("Controls"), _CONTROLS, [Shortcut.COMPUTER, Shortcut.GAMES]),
    "tips": Topic(phrase("Tips"), _TIPS, [Shortcut.TRAIN, Shortcut.COMPUTER]),
    "levels": Topic(phrase("Levels"), _LEVELS, [Shortcut.COMPUTER, Shortcut.STATS]),
    "friends": Topic(
        phrase("Playing with others"),
        _FRIENDS,
        [
            Shortcut.CHALLENGE,
            Shortcut.RAID,
            Shortcut.ARENA,
            Shortcut.HUNT,
            Shortcut.TOURNAMENT,
            Shortcut.PASS_AND_PLAY,
        ],
    ),
    "seasons": Topic(phrase("The daily and seasons"), _SEASONS, [Shortcut.DAILY, Shortcut.STATS]),
    "settings": Topic(phrase("Settings and privacy"), _ACCOUNT, [Shortcut.SETTINGS, Shortcut.DATA]),
}
