"""What a raid says and offers."""

from renderers import Side, describe_shot
from seabattle.features.computer.firing import COMPUTER
from seabattle.features.events.raid import RAID
from seabattle.features.events.raid.raids import Raid
from seabattle.language import _, ngettext
from seabattle.model import Ending

from ..game import GameWords
from ..offers import FrontEnd, Offer, Shortcut, Tone
from ..terms import Escape, dotted, rules_text

_MEDALS = ("🥇", "🥈", "🥉")


class RaidWords(GameWords, mode=RAID):
    def title(self) -> str:
        return raid_title()

    def raw_name(self, side: int) -> str:
        return _("The computer") if side == COMPUTER else _("The crew")

    def public_side(self, side: int) -> Side:
        if side == COMPUTER:
            return Side(_("COMPUTER"), _("The computer's fleet"))
        return Side(_("THE CREW"), _("The crew's fleet"))

    def stage(self) -> str:
        return _("This raid is over.") if self.view.is_over else ""


def raid_title() -> str:
    # Translators: a game in which a whole channel fights the computer together.
    return _("**Raid**")


def raid_details(raid: Raid) -> str:
    wave = _("Wave {number}", number=raid.waves + 1)
    record = _("record: {score}", score=_waves(raid.record[0])) if raid.record[0] else None
    return dotted(rules_text(raid.event.rules), wave, raid.wave.computer_level.label, record)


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


def raid_offers(raid: Raid) -> list[Offer]:
    """What a raid's board offers: a shot, or once it is over, another raid."""
    if not raid.is_over:
        return [shot_offer(raid.event.id)]
    about = {"event": raid.event.id}
    return [Offer("raid-again", Shortcut.RAID.label, about, Tone.MAIN)]


def shot_offer(raid_id: int) -> Offer:
    return Offer("raid-panel", _("Take a shot"), {"event": raid_id}, Tone.MAIN, FrontEnd.DISCORD)
