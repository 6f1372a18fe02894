"""The medals. Each is earned by doing one of the `feats` so many times."""

from collections.abc import Mapping
from typing import NamedTuple

from seabattle.engine import Level
from seabattle.language import Phrase, phrase
from seabattle.model.feats import Feat


class Medal(NamedTuple):
    feat: Feat
    times: int
    emblem: str
    """What is drawn on it: a level's face, or an emblem of `renderers/drawing/medals.py`."""
    title: Phrase
    how: Phrase

    @property
    def name(self) -> str:
        """What it is stored under."""
        return f"{self.feat}-{self.times}"


def _beat(level: Level, title: Phrase) -> Medal:
    how = phrase("Beat {level} without hints", level=level.phrase)
    return Medal(Feat(f"beat_{level}"), 1, level, title, how)


MEDALS = (
    Medal(Feat.GAME, 1, "anchor", phrase("Maiden voyage"), phrase("Finish a game")),
    Medal(Feat.GAME, 25, "wheel", phrase("Old hand"), phrase("Finish 25 games")),
    Medal(Feat.GAME, 100, "compass", phrase("Sea dog"), phrase("Finish 100 games")),
    Medal(Feat.DUEL, 1, "swords", phrase("First duel"), phrase("Play a duel to the last ship")),
    Medal(Feat.DUEL_WON, 5, "crown", phrase("Duellist"), phrase("Sink five opponents' fleets")),
    Medal(
        Feat.EVENT_GAME,
        1,
        "flag",
        phrase("All hands"),
        phrase("Finish a game in a hunt, an arena or a tournament"),
    ),
    Medal(Feat.COMEBACK, 1, "lifebuoy", phrase("Comeback"), phrase("Win with one ship left")),
    Medal(Feat.DAILY, 1, "sun", phrase("On duty"), phrase("Finish a daily")),
    Medal(Feat.STREAK, 7, "flame", phrase("Seven seas"), phrase("Finish the daily 7 days running")),
    Medal(Feat.DAILY, 30, "moon", phrase("Regular"), phrase("Finish 30 dailies")),
    Medal(Feat.UNDER_PAR, 1, "star", phrase("Under par"), phrase("Beat par in a Classic daily")),
    Medal(
        Feat.PERFECT_SONAR,
        1,
        "waves",
        phrase("Perfect Sonar"),
        phrase("Finish a Sonar with no miss and no hint"),
    ),
    Medal(
        Feat.PERFECT_HARD_SONAR,
        1,
        "diamond",
        phrase("Golden ears"),
        phrase("Finish a Hard Sonar with no miss and no hint"),
    ),
    Medal(
        Feat.PAST_DAILY,
        1,
        "hourglass",
        phrase("Historian"),
        phrase("Finish a daily in the archive"),
    ),
    Medal(Feat.NO_LOSSES, 1, "shield", phrase("Unscathed"), phrase("Win without losing a ship")),
    _beat(Level.EASY, phrase("Sitting duck")),
    _beat(Level.MEDIUM, phrase("Sea legs")),
    _beat(Level.NORMAL, phrase("Steady hand")),
    _beat(Level.HARD, phrase("Heavy weather")),
    _beat(Level.EXPERT, phrase("Giant-killer")),
    _beat(Level.NEMESIS, phrase("Unpredictable")),
)


def earned(feats: Mapping[str, int]) -> list[Medal]:
    return [medal for medal in MEDALS if feats.get(medal.feat, 0) >= medal.times]
