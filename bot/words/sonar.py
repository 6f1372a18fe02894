"""What a practice game of Sonar says and offers."""

from seabattle.ai.sonar.dealing import SONAR_LEVELS
from seabattle.engine import Level, RuleSet
from seabattle.features.sonar import PRACTICE
from seabattle.language import _

from .game import UnrankedWords
from .offers import Entry, Offer, Tone
from .terms import dotted, rule_set_text


class PracticeWords(UnrankedWords, mode=PRACTICE):
    def title(self) -> str:
        return practice_title()

    def subtitle(self) -> str:
        return dotted(self.view.level and self.view.level.label, *self.details())

    def called_off_offers(self) -> list[Offer]:
        """A new fleet at each level. The same level again is the thing to do next."""
        return [
            practice_offer(level, Tone.MAIN if level is self.view.level else Tone.PLAIN)
            for level in SONAR_LEVELS
        ]


def practice_title() -> str:
    return _("**Sonar practice**")


def practice_offer(level: Level | None = None, tone: Tone = Tone.PLAIN) -> Offer:
    """The offer to practise Sonar. With no level, it resumes a game or deals an Easy one."""
    if level is None:
        return Offer("sonar", _("Practise Sonar"), {}, tone)
    return Offer("sonar", _("New: {level}", level=level.label), {"level": level}, tone)


def practice_entry() -> Entry:
    return Entry(practice_offer(), rule_set_text(RuleSet.SONAR), icon="sonar")
